package kiln.wrappers;

/** Always waits a second. */
public class FixedDelay implements Backoff {
    @Override
    public long millisAfter(int attempt) {
        return 1000;
    }
}
