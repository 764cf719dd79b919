package kiln.tasks;

import kiln.files.Artifact;
import kiln.files.Glob;

/** Turns Markdown into HTML. */
public class RenderPages extends FileTask {
    public RenderPages() {
        super(new Glob(".md"));
    }

    @Override
    public String name() {
        return "render";
    }

    @Override
    protected Artifact transform(Artifact input) {
        return new Artifact(input.path.replace(".md", ".html"), "<p>" + input.text + "</p>");
    }
}
