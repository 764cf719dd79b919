import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeKind;
import javax.tools.ToolProvider;
import com.sun.source.util.JavacTask;

/**
 * Writes the declarations in jars as source without bodies: {@code java JarStubs.java OUT JAR...}.
 *
 * <p>{@code javac -Xprint} would do that, but it fails on a bound that is a type variable.
 */
public class JarStubs {
    public static void main(String[] arguments) throws IOException {
        Path out = Path.of(arguments[0]);
        List<String> jars = List.of(arguments).subList(1, arguments.length);
        List<String> options = List.of("-cp", String.join(File.pathSeparator, jars));
        var task = (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, null, options, null, null);
        for (String jar : jars) {
            for (String path : topLevelClasses(jar)) {
                TypeElement type = task.getElements().getTypeElement(path.replace('/', '.'));
                if (type == null) continue;
                Path file = out.resolve(path + ".java");
                Files.createDirectories(file.getParent());
                Files.writeString(file, "package " + type.getEnclosingElement() + ";\n" + declaration(type));
            }
        }
    }

    private static List<String> topLevelClasses(String jar) throws IOException {
        try (var zip = new ZipFile(jar)) {
            return zip.stream().map(ZipEntry::getName).filter(name -> name.matches("[\\w/]+\\.class"))
                    .map(name -> name.substring(0, name.lastIndexOf('.'))).toList();
        }
    }

    private static String declaration(Element element) {
        String modifiers = listed("", element.getModifiers().stream(), " ", " ");
        return switch (element) {
            case TypeElement type -> modifiers + header(type) + " {\n" + members(type) + "}\n";
            case ExecutableElement method -> modifiers + signature(method) + "\n";
            case VariableElement field -> modifiers + text(field.asType()) + " " + field + ";\n";
            default -> "";
        };
    }

    /** An annotation or a record is written as the interface or class that it is compiled to. */
    private static String header(TypeElement type) {
        String name = type.getSimpleName() + variables(type);
        if (type.getKind().isInterface()) {
            return "interface " + name + listed(" extends ", type.getInterfaces().stream(), ", ", "");
        }
        if (type.getKind() == ElementKind.ENUM) {
            return "enum " + name + listed(" implements ", type.getInterfaces().stream(), ", ", "");
        }
        var superclass = Stream.of(type.getSuperclass())
                .filter(each -> each.getKind() != TypeKind.NONE && !text(each).equals("java.lang.Object"));
        return "class " + name + listed(" extends ", superclass, "", "")
                + listed(" implements ", type.getInterfaces().stream(), ", ", "");
    }

    private static String members(TypeElement type) {
        String start = type.getKind() == ElementKind.ENUM ? ";\n" : "";
        return type.getEnclosedElements().stream().filter(member -> member.getKind() != ElementKind.STATIC_INIT)
                .filter(member -> member instanceof TypeElement || !member.getModifiers().contains(Modifier.PRIVATE))
                .filter(member -> !member.getSimpleName().toString().contains("-"))  // Kotlin's mangled names
                .map(JarStubs::declaration).collect(Collectors.joining("", start, ""));
    }

    private static String signature(ExecutableElement method) {
        var types = method.getParameters().stream().map(parameter -> text(parameter.asType()) + " p");
        String parameters = "(" + listed("", types, ", ", "") + ")";
        if (method.isVarArgs()) parameters = parameters.replaceFirst("\\[] p\\)$", "... p)");
        if (method.getKind() == ElementKind.CONSTRUCTOR) {
            return variables(method) + method.getEnclosingElement().getSimpleName() + parameters + " {}";
        }
        String body = method.getModifiers().contains(Modifier.ABSTRACT) ? ";" : " {}";
        return variables(method) + text(method.getReturnType()) + " " + method.getSimpleName() + parameters + body;
    }

    private static String variables(Parameterizable generic) {
        return listed("<", generic.getTypeParameters().stream().map(variable -> {
            var bounds = variable.getBounds().stream().map(JarStubs::text).filter(each -> !each.equals("java.lang.Object"));
            return variable + listed(" extends ", bounds, " & ", "");
        }), ", ", "> ");
    }

    /** Nothing at all if there are no items. */
    private static String listed(String before, Stream<?> items, String between, String after) {
        String joined = items.map(JarStubs::text).collect(Collectors.joining(between));
        return joined.isEmpty() ? "" : before + joined + after;
    }

    /** Without type annotations. */
    private static String text(Object item) {
        return item.toString().replaceAll("@[\\w.]+(\\([^)]*\\))?[ ,]?", "").replace(" []", "[]");
    }
}
