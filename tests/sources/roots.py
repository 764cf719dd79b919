"""Small source roots, from which the tests of selection make up projects."""

TEST, BENCHMARK, SAMPLE = "test source", "benchmark source", "sample source"
JUNIT = "import org.junit.jupiter.api.Test;", "@Test void works() {}"
JUNIT3 = "import junit.framework.TestCase;", "public void testIt() {}"
JMH = "import org.openjdk.jmh.annotations.*;", "@Benchmark public void run() {}"


def java(root, name, imports="", body="", modifiers="public"):
    package, _, simple = name.rpartition(".")
    text = f"package {package};\n{imports}\n{modifiers} class {simple} {{ {body} }}\n"
    return {f"{root}/{name.replace('.', '/')}.java": text}


CORE = java("core/src/main/java", "p.Main")
