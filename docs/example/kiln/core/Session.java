package kiln.core;

import java.util.ArrayList;
import java.util.List;
import kiln.files.Workspace;

/** One run of a build: its files, its failures, and who follows it. */
public class Session {
    private final Workspace workspace;
    private final List<BuildListener> listeners = new ArrayList<>();
    private final List<Failure> failures = new ArrayList<>();

    public Session(Workspace workspace) {
        this.workspace = workspace;
    }

    public Workspace workspace() {
        return workspace;
    }

    public void addListener(BuildListener listener) {
        listeners.add(listener);
    }

    public void finished(Task task, long millis) {
        for (BuildListener listener : listeners) {
            listener.taskFinished(task, millis);
        }
    }

    public void fail(Task task, RuntimeException cause) {
        Failure failure = new Failure(task, cause);
        failures.add(failure);
        for (BuildListener listener : listeners) {
            listener.taskFailed(failure);
        }
    }

    public boolean succeeded() {
        return failures.isEmpty();
    }
}
