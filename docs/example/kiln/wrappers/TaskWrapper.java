package kiln.wrappers;

import kiln.core.Session;
import kiln.core.Task;

/** Adds behaviour around any other task. */
public abstract class TaskWrapper implements Task {
    private final Task inner;

    protected TaskWrapper(Task inner) {
        this.inner = inner;
    }

    @Override
    public String name() {
        return inner.name();
    }

    @Override
    public void run(Session session) {
        inner.run(session);
    }
}
