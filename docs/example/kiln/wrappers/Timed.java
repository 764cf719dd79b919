package kiln.wrappers;

import kiln.core.Session;
import kiln.core.Task;

/** Tells the session how long a task took. */
public class Timed extends TaskWrapper {
    public Timed(Task inner) {
        super(inner);
    }

    @Override
    public void run(Session session) {
        long start = System.currentTimeMillis();
        super.run(session);
        session.finished(this, System.currentTimeMillis() - start);
    }
}
