package kiln.wrappers;

/** Decides how long to wait before the next attempt. */
public interface Backoff {
    long millisAfter(int attempt);
}
