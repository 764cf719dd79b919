package kiln.wrappers;

/** Waits twice as long each time. */
public class DoublingDelay implements Backoff {
    @Override
    public long millisAfter(int attempt) {
        return 100L << attempt;
    }
}
