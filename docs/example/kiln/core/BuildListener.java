package kiln.core;

/** Hears what happens during a session. */
public interface BuildListener {
    void taskFinished(Task task, long millis);

    void taskFailed(Failure failure);
}
