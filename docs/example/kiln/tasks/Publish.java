package kiln.tasks;

import kiln.core.Session;
import kiln.core.Settings;
import kiln.core.Task;
import kiln.files.Artifact;

/** Prints where each artifact would go. */
public class Publish implements Task {
    @Override
    public String name() {
        return "publish";
    }

    @Override
    public void run(Session session) {
        for (Artifact artifact : session.workspace().artifacts()) {
            System.out.println(Settings.get().site() + artifact.path);
        }
    }
}
