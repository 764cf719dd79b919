package kiln.core;

/** The settings of this process. */
public final class Settings {
    private static final Settings INSTANCE = new Settings();

    private final int attempts = Integer.getInteger("kiln.attempts", 3);
    private final String site = System.getProperty("kiln.site", "public/");

    private Settings() {}

    public static Settings get() {
        return INSTANCE;
    }

    public int attempts() {
        return attempts;
    }

    public String site() {
        return site;
    }
}
