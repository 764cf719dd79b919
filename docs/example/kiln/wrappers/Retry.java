package kiln.wrappers;

import java.util.concurrent.locks.LockSupport;
import kiln.core.Session;
import kiln.core.Settings;
import kiln.core.Task;

/** Runs a task again when it fails. */
public class Retry extends TaskWrapper {
    private final Backoff backoff;

    public Retry(Task inner, Backoff backoff) {
        super(inner);
        this.backoff = backoff;
    }

    @Override
    public void run(Session session) {
        for (int attempt = 1; ; attempt++) {
            try {
                super.run(session);
                return;
            } catch (RuntimeException cause) {
                if (attempt == Settings.get().attempts()) {
                    session.fail(this, cause);
                    return;
                }
                LockSupport.parkNanos(backoff.millisAfter(attempt) * 1_000_000);
            }
        }
    }
}
