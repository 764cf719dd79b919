package kiln.core;

/** One step of a build. */
public interface Task {
    String name();

    void run(Session session);
}
