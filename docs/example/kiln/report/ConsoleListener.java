package kiln.report;

import kiln.core.BuildListener;
import kiln.core.Failure;
import kiln.core.Task;

/** Prints each event as it happens. */
public class ConsoleListener implements BuildListener {
    @Override
    public void taskFinished(Task task, long millis) {
        System.out.println(task.name() + " took " + millis + " ms");
    }

    @Override
    public void taskFailed(Failure failure) {
        System.err.println(failure.describe());
    }
}
