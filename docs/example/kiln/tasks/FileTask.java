package kiln.tasks;

import kiln.core.Session;
import kiln.core.Task;
import kiln.files.Artifact;
import kiln.files.Glob;
import kiln.files.Workspace;

/** Turns each matching artifact into another one. */
public abstract class FileTask implements Task {
    private final Glob inputs;

    protected FileTask(Glob inputs) {
        this.inputs = inputs;
    }

    @Override
    public final void run(Session session) {
        Workspace workspace = session.workspace();
        for (Artifact artifact : workspace.artifacts()) {
            if (inputs.matches(artifact)) {
                workspace.put(transform(artifact));
            }
        }
    }

    protected abstract Artifact transform(Artifact input);
}
