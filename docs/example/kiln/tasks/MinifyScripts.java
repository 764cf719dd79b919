package kiln.tasks;

import kiln.files.Artifact;
import kiln.files.Glob;

/** Shrinks scripts. */
public class MinifyScripts extends FileTask {
    public MinifyScripts() {
        super(new Glob(".js"));
    }

    @Override
    public String name() {
        return "minify";
    }

    @Override
    protected Artifact transform(Artifact input) {
        return new Artifact(input.path.replace(".js", ".min.js"), input.text.trim());
    }
}
