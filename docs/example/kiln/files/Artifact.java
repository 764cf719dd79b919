package kiln.files;

/** A file and its text. */
public final class Artifact {
    public final String path;
    public final String text;

    public Artifact(String path, String text) {
        this.path = path;
        this.text = text;
    }
}
