package kiln;

import kiln.core.Session;
import kiln.core.TaskGroup;
import kiln.files.Artifact;
import kiln.files.Workspace;
import kiln.report.ConsoleListener;
import kiln.report.Summary;
import kiln.tasks.Clean;
import kiln.tasks.MinifyScripts;
import kiln.tasks.Publish;
import kiln.tasks.RenderPages;
import kiln.wrappers.DoublingDelay;
import kiln.wrappers.FixedDelay;
import kiln.wrappers.Retry;
import kiln.wrappers.Timed;

/** Kiln, a toy builder of static sites. */
public final class Main {
    public static void main(String[] args) {
        Workspace workspace = new Workspace();
        workspace.put(new Artifact("index.md", "Hello"));

        TaskGroup site = new TaskGroup("site");
        site.add(new Clean());
        site.add(new Timed(new RenderPages()));
        site.add(new Timed(new MinifyScripts()));
        site.add(new Retry(new Publish(), args.length > 0 ? new FixedDelay() : new DoublingDelay()));

        Summary summary = new Summary();
        Session session = new Session(workspace);
        session.addListener(new ConsoleListener());
        session.addListener(summary);
        site.run(session);
        System.out.println(summary);
        System.exit(session.succeeded() ? 0 : 1);
    }
}
