package kiln.files;

/** Picks artifacts by the end of their path. */
public final class Glob {
    private final String suffix;

    public Glob(String suffix) {
        this.suffix = suffix;
    }

    public boolean matches(Artifact artifact) {
        return artifact.path.endsWith(suffix);
    }
}
