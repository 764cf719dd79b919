package kiln.core;

/** A task that went wrong, and why. */
public final class Failure {
    private final Task task;
    private final RuntimeException cause;

    Failure(Task task, RuntimeException cause) {
        this.task = task;
        this.cause = cause;
    }

    public String describe() {
        return task.name() + ": " + cause.getMessage();
    }
}
