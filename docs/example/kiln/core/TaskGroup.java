package kiln.core;

import java.util.ArrayList;
import java.util.List;

/** Several tasks that run as one. */
public class TaskGroup implements Task {
    private final String name;
    private final List<Task> tasks = new ArrayList<>();

    public TaskGroup(String name) {
        this.name = name;
    }

    public void add(Task task) {
        tasks.add(task);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void run(Session session) {
        for (Task task : tasks) {
            task.run(session);
        }
    }
}
