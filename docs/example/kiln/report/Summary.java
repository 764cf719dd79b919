package kiln.report;

import java.util.ArrayList;
import java.util.List;
import kiln.core.BuildListener;
import kiln.core.Failure;
import kiln.core.Task;

/** Collects the events for one line at the end. */
public class Summary implements BuildListener {
    private final List<Failure> failures = new ArrayList<>();
    private long totalMillis;

    @Override
    public void taskFinished(Task task, long millis) {
        totalMillis += millis;
    }

    @Override
    public void taskFailed(Failure failure) {
        failures.add(failure);
    }

    @Override
    public String toString() {
        return failures.size() + " failures in " + totalMillis + " ms";
    }
}
