import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.lang.model.util.*;
import javax.tools.*;

/**
 * Prints the calls between a project's methods, as the Java compiler resolves them.
 *
 * <p>Usage: {@code java JavacCalls.java [javac options] SRC_DIR}. The tab-separated lines are
 * {@code method NAME FILE FIRST LAST} for each method with its lines, {@code names CALLER CALLEE}
 * for the method that a call names, and {@code runs CALLER CALLEE} for an override that it may run.
 * Lambdas and anonymous and local classes are part of the method that holds them.
 */
public final class JavacCalls extends TreePathScanner<Void, Void> {
    private final Trees trees;
    private final Types types;
    private final Elements elements;
    private final Path root;
    private final Set<TypeElement> project = new LinkedHashSet<>();
    private final Map<Element, Set<TypeElement>> families = new HashMap<>();
    private final Map<List<Element>, List<ExecutableElement>> implementations = new HashMap<>();
    private final Set<String> lines = new TreeSet<>();
    private List<String> callers = List.of();

    private JavacCalls(JavacTask task, Path root) {
        this.trees = Trees.instance(task);
        this.types = task.getTypes();
        this.elements = task.getElements();
        this.root = root;
    }

    public static void main(String[] args) throws IOException {
        Path root = Path.of(args[args.length - 1]).toRealPath();
        var options = new ArrayList<>(List.of("-proc:none", "-implicit:none", "-nowarn",
                "-XDshould-stop.at=FLOW", "-Xmaxerrs", "1000000", "-encoding", "UTF-8"));
        options.addAll(List.of(args).subList(0, args.length - 1));
        List<Path> sources;
        try (Stream<Path> paths = Files.walk(root)) {
            sources = paths.filter(p -> p.toString().endsWith(".java") && !p.endsWith("module-info.java")).toList();
        }
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);
        files.setLocation(StandardLocation.CLASS_PATH, List.of());
        var task = (JavacTask) compiler.getTask(
                null, files, new DiagnosticCollector<>(), options, null, files.getJavaFileObjectsFromPaths(sources));
        Iterable<? extends CompilationUnitTree> units = task.parse();
        task.analyze();

        var calls = new JavacCalls(task, root);
        for (CompilationUnitTree unit : units) {
            for (Tree type : unit.getTypeDecls()) {
                if (calls.trees.getElement(new TreePath(new TreePath(unit), type)) instanceof TypeElement element) {
                    calls.declare(element);
                }
            }
        }
        for (CompilationUnitTree unit : units) calls.scan(unit, null);
        var out = new PrintWriter(System.out, false, StandardCharsets.UTF_8);
        calls.lines.forEach(line -> out.print(line + "\n"));
        out.flush();
    }

    private void declare(TypeElement type) {
        project.add(type);
        join(type, type.asType());
        ElementFilter.typesIn(type.getEnclosedElements()).forEach(this::declare);
    }

    private void join(TypeElement type, TypeMirror above) {
        if (families.computeIfAbsent(types.asElement(above), key -> new LinkedHashSet<>()).add(type)) {
            types.directSupertypes(above).forEach(further -> join(type, further));
        }
    }

    @Override
    public Void visitClass(ClassTree tree, Void unused) {
        if (!(element(tree) instanceof TypeElement type) || !project.contains(type)) {
            return super.visitClass(tree, null);
        }
        List<String> initializing = new ArrayList<>();
        for (Tree member : tree.getMembers()) {
            if (member instanceof MethodTree method && isInitializing(method)) {
                initializing.add(name((ExecutableElement) element(method)));
            }
        }
        for (Tree member : tree.getMembers()) {
            if (member instanceof MethodTree method && element(method) instanceof ExecutableElement element) {
                callers = List.of(name(element));
                locate(method, name(element));
            } else {
                boolean isStatic = member instanceof BlockTree block ? block.isStatic()
                        : element(member) != null && element(member).getModifiers().contains(Modifier.STATIC);
                callers = isStatic ? List.of(type.getQualifiedName() + "#<clinit>()") : initializing;
            }
            scan(member, null);
        }
        return null;
    }

    /** Whether it is a constructor that does not leave the initialisers to another. */
    private boolean isInitializing(MethodTree method) {
        return method.getName().contentEquals("<init>") && element(method) != null && method.getBody() != null
                && method.getBody().getStatements().stream().noneMatch(each -> each.toString().startsWith("this("));
    }

    private void locate(MethodTree method, String name) {
        CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
        long start = trees.getSourcePositions().getStartPosition(unit, method);
        long end = trees.getSourcePositions().getEndPosition(unit, method);
        if (end < 0) return; // the compiler has added it
        Path file = root.relativize(Path.of(unit.getSourceFile().toUri()));
        lines.add("method\t%s\t%s\t%d\t%d".formatted(
                name, file, unit.getLineMap().getLineNumber(start), unit.getLineMap().getLineNumber(end)));
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree tree, Void unused) {
        Tree select = tree.getMethodSelect();
        call(element(select), select instanceof MemberSelectTree member ? member.getExpression() : null);
        return super.visitMethodInvocation(tree, null);
    }

    @Override
    public Void visitMemberReference(MemberReferenceTree tree, Void unused) {
        call(element(tree), tree.getQualifierExpression());
        return super.visitMemberReference(tree, null);
    }

    @Override
    public Void visitNewClass(NewClassTree tree, Void unused) {
        call(element(tree), null);
        return super.visitNewClass(tree, null);
    }

    private void call(Element callee, Tree receiver) {
        if (!(callee instanceof ExecutableElement named) || !project.contains(named.getEnclosingElement())) return;
        boolean isStatic = named.getModifiers().contains(Modifier.STATIC);
        if (isStatic && trees.getTree(named) == null) return; // an enum's `values` and `valueOf`
        for (String caller : callers) lines.add("names\t" + caller + "\t" + name(named));
        boolean isOnSuper = receiver != null && receiver.toString().matches("([\\w.]+\\.)?super");
        if (isStatic || isOnSuper || named.getKind() == ElementKind.CONSTRUCTOR) return;
        TypeMirror type = receiver == null ? enclosing(named) : trees.getTypeMirror(new TreePath(getCurrentPath(), receiver));
        for (TypeElement heir : families.getOrDefault(types.asElement(types.erasure(type)), Set.of())) {
            for (ExecutableElement runs : implementations.computeIfAbsent(List.of(heir, named), key -> overrides(heir, named))) {
                for (String caller : callers) lines.add("runs\t" + caller + "\t" + name(runs));
            }
        }
    }

    /** The innermost class that has the method of an unqualified call. */
    private TypeMirror enclosing(ExecutableElement method) {
        TypeMirror owner = types.erasure(method.getEnclosingElement().asType());
        for (TreePath path = getCurrentPath(); path != null; path = path.getParentPath()) {
            if (path.getLeaf() instanceof ClassTree && trees.getElement(path) instanceof TypeElement type
                    && types.isSubtype(types.erasure(type.asType()), owner)) {
                return type.asType();
            }
        }
        return owner;
    }

    /** The members of a class that take the place of a method, if they are the project's. */
    private List<ExecutableElement> overrides(TypeElement heir, ExecutableElement named) {
        List<ExecutableElement> found = ElementFilter.methodsIn(elements.getAllMembers(heir)).stream()
                .filter(method -> elements.overrides(method, named, heir))
                .toList();
        return found.stream()
                .filter(method -> found.stream().noneMatch(other -> elements.overrides(other, method, heir)))
                .filter(method -> project.contains(method.getEnclosingElement()))
                .toList();
    }

    private Element element(Tree tree) {
        return trees.getElement(tree == getCurrentPath().getLeaf() ? getCurrentPath() : new TreePath(getCurrentPath(), tree));
    }

    private String name(ExecutableElement method) {
        String parameters = method.getParameters().stream()
                .map(parameter -> types.erasure(parameter.asType()).toString().replaceAll("@\\S+ ?", "").replace("...", "[]"))
                .collect(Collectors.joining(","));
        return ((TypeElement) method.getEnclosingElement()).getQualifiedName() + "#" + method.getSimpleName() + "(" + parameters + ")";
    }
}
