package kiln.files;

import java.util.ArrayList;
import java.util.List;

/** The files of a build, kept in memory. */
public class Workspace {
    private final List<Artifact> artifacts = new ArrayList<>();

    public void put(Artifact artifact) {
        artifacts.add(artifact);
    }

    public List<Artifact> artifacts() {
        return new ArrayList<>(artifacts);
    }

    public void remove(Artifact artifact) {
        artifacts.remove(artifact);
    }
}
