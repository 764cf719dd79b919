package kiln.tasks;

import kiln.core.Session;
import kiln.core.Task;
import kiln.files.Glob;
import kiln.files.Workspace;

/** Removes the output of an earlier build. */
public class Clean implements Task {
    private final Glob outputs = new Glob(".min.js");

    @Override
    public String name() {
        return "clean";
    }

    @Override
    public void run(Session session) {
        Workspace workspace = session.workspace();
        workspace.artifacts().stream().filter(outputs::matches).forEach(workspace::remove);
    }
}
