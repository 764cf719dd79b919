import pytest

from tests.patterns.java import assert_one, changed, designs

PLUG = """
interface Socket { int volts(); void cut(); }
class Battery { int millivolts() { return 9000; } void drain() { System.gc(); } }
class Plug implements Socket {
    private final Battery battery;
    Plug(Battery battery) { this.battery = battery; }
    public int volts() { return battery.millivolts() / 1000; }
    public void cut() { battery.drain(); } }
class Lamp { int glow(Socket socket) { return socket.volts(); } }
"""


def test_object_adapter():
    assert_one(PLUG, "Adapter", adapter="Plug", target="Socket", adaptee="Battery", client="Lamp")


def test_class_adapter():
    source = """
    interface Socket { int volts(); }
    class Battery { int millivolts() { return 9000; } }
    class Plug extends Battery implements Socket {
        public int volts() { return millivolts() / 1000; } }"""
    assert_one(source, "Adapter", adapter="Plug", target="Socket", adaptee="Battery")


@pytest.mark.parametrize(
    ("imports", "target"), [("", "Closeable"), ("import org.power.Breaker;", "Breaker")]
)
def test_adapter_to_a_library_type(imports, target):
    source = f"""{imports}
    class Battery {{ void drain() {{ System.gc(); }} }}
    class Plug implements {target} {{
        final Battery battery; Plug(Battery battery) {{ this.battery = battery; }}
        @Override public void close() {{ battery.drain(); }} }}"""
    (design,) = designs(source, "Adapter")
    assert (design["adapter"], design["adaptee"]) == ("Plug", "Battery")
    assert target in design["target"].split()


@pytest.mark.parametrize(
    "source",
    [
        changed(PLUG, "class Battery {", "class Battery { Socket owner;"),
        changed(PLUG, "battery.drain();", "System.gc();"),
        changed(PLUG, "class Plug implements Socket", "class Plug"),
    ],
    ids=["adaptee knows the target", "does its own work", "no target"],
)
def test_not_an_adapter(source):
    assert not designs(source, "Adapter")


PENS = """
interface Pen { void line(int n); void arc(int n); }
class Ink implements Pen { public void line(int n) {} public void arc(int n) {} }
class Chalk implements Pen { public void line(int n) {} public void arc(int n) {} }
class Sketch { Pen pen; Sketch(Pen pen) { this.pen = pen; }
    void frame() { pen.line(4); } void corner() { pen.arc(90); } }
class Portrait extends Sketch { Portrait(Pen pen) { super(pen); } void face() { pen.arc(360); } }
"""


def test_bridge():
    assert_one(
        PENS,
        "Bridge",
        abstraction="Sketch",
        refinedAbstraction="Portrait",
        implementor="Pen",
        concreteImplementor="Chalk Ink",
    )
    assert not designs(PENS, "Strategy")


def test_a_bridge_needs_a_second_hierarchy():
    assert not designs(PENS[: PENS.index("class Portrait")], "Bridge")


BOXES = """
interface Item { int weight(); }
class Nail implements Item { public int weight() { return 7; } }
class Box implements Item {
    List<Item> items = new ArrayList<>();
    public int weight() { int sum = 0; for (Item item : items) sum += item.weight(); return sum; } }
class Crate extends Box {}
"""
LOOP = "int sum = 0; for (Item item : items) sum += item.weight(); return sum;"


@pytest.mark.parametrize(
    "source",
    [
        BOXES,
        changed(BOXES, "List<Item> items = new ArrayList<>()", "Item[] items"),
        changed(BOXES, LOOP, "return items.stream().mapToInt(Item::weight).sum();"),
    ],
    ids=["list", "array", "stream"],
)
def test_composite(source):
    assert_one(source, "Composite", component="Item", composite="Box Crate", leaf="Nail")


@pytest.mark.parametrize(
    "source",
    [
        changed(BOXES, "class Box implements Item", "class Box"),
        changed(BOXES, "List<Item> items", "static List<Item> items"),
        changed(BOXES, LOOP, "return items.size();"),
    ],
    ids=["only a container", "a static registry", "children are not asked"],
)
def test_not_a_composite(source):
    assert not designs(source, "Composite")


DRINKS = """
interface Drink { int price(); }
class Tea implements Drink { public int price() { return 2; } }
abstract class Extra implements Drink {
    private final Drink drink; Extra(Drink drink) { this.drink = drink; }
    public int price() { return drink.price(); } }
class Milk extends Extra { Milk(Drink d) { super(d); }
    public int price() { return super.price() + 1; } }
"""


def test_decorator_with_an_abstract_decorator():
    assert_one(
        DRINKS,
        "Decorator",
        component="Drink",
        decorator="Extra",
        concreteDecorator="Milk",
        concreteComponent="Tea",
    )
    assert not designs(DRINKS, "Proxy") + designs(DRINKS, "Chain")


def test_decorator_of_a_jdk_type():
    source = """
    class Loud extends InputStream {
        final InputStream in; Loud(InputStream in) { this.in = in; }
        public int read() throws IOException { return Character.toUpperCase(in.read()); } }"""
    assert_one(source, "Decorator", component="InputStream", decorator="Loud")


def test_holding_a_sibling_is_not_decorating():
    assert not designs(changed(DRINKS, "return drink.price();", "return 5;"), "Decorator")


STUDIO = """
package studio;
class Tape {} class Mic { Tape record() { return new Tape(); } }
class Mixer { void mix(Tape tape) { System.gc(); } }
class Press { void press(Tape tape) { System.gc(); } }
public class Studio { public void album() {
    Tape tape = new Tape(); new Mic().record(); new Mixer().mix(tape); new Press().press(tape); } }
package band;
class Band { void play() { new studio.Studio().album(); } }
"""


def test_facade():
    assert_one(STUDIO, "Facade", facade="Studio", subsystemClass="Mic Mixer Press", client="Band")


@pytest.mark.parametrize(
    "source",
    [
        changed(STUDIO, "void play()", "studio.Mic a; studio.Mixer b; studio.Press c; void play()"),
        changed(STUDIO, "new Press().press(tape);", ""),
    ],
    ids=["clients go past it", "too few parts"],
)
def test_not_a_facade(source):
    assert not designs(source, "Facade")


def test_a_program_that_only_calls_itself_is_no_facade():
    parts = "".join(f"class Step{n} {{ void go() {{ System.gc(); }} }}" for n in range(3))
    tool = """class Tool { public static void main(String[] args) { new Tool().build(); }
        public void build() { new Step0().go(); new Step1().go(); new Step2().go(); } }"""
    assert not designs(parts + tool, "Facade")
    client = "class User { void use(Tool tool) { tool.build(); } }"
    assert_one(parts + tool + client, "Facade", facade="Tool", subsystemClass="Step0 Step1 Step2")


GLYPHS = """
class Glyph { final char letter; Glyph(char letter) { this.letter = letter; } }
class Font { Map<Character, Glyph> glyphs = new HashMap<>();
    Glyph of(char letter) {
        Glyph glyph = glyphs.get(letter);
        if (glyph == null) { glyph = new Glyph(letter); glyphs.put(letter, glyph); }
        return glyph; } }
"""


@pytest.mark.parametrize(
    "source",
    [
        GLYPHS,
        GLYPHS[: GLYPHS.index("Glyph glyph =")]
        + "return glyphs.computeIfAbsent(letter, Glyph::new); } }",
    ],
    ids=["get and put", "computeIfAbsent"],
)
def test_flyweight(source):
    assert_one(source, "Flyweight", flyweight="Glyph", flyweightFactory="Font")


def test_a_cache_of_mutable_objects_is_no_flyweight():
    source = changed(GLYPHS, "final char letter;", "char letter; void set(char c) { letter = c; }")
    assert not designs(source, "Flyweight")


PHOTOS = """
interface Photo { void show(); }
class Scan implements Photo { public void show() { System.gc(); } }
class Thumbnail implements Photo {
    private Photo scan;
    public void show() { if (scan == null) scan = new Scan(); scan.show(); } }
"""


def test_virtual_proxy():
    assert_one(PHOTOS, "Proxy", proxy="Thumbnail", subject="Photo", realSubject="Scan")
    assert not designs(PHOTOS, "Decorator")


def test_protection_proxy():
    source = PHOTOS[: PHOTOS.index("class Thumbnail")] + (
        """class Guard implements Photo { final Scan scan; boolean allowed;
           Guard(Scan scan) { this.scan = scan; }
           public void show() { if (allowed) scan.show(); } }"""
    )
    assert_one(source, "Proxy", proxy="Guard", realSubject="Scan")


def test_a_name_decides_between_proxy_and_decorator():
    source = changed(DRINKS, "Extra", "DrinkProxy")
    assert_one(source, "Proxy", proxy="DrinkProxy", subject="Drink")
    assert not designs(source, "Decorator")


def test_a_name_alone_makes_no_proxy():
    source = changed(changed(PHOTOS, "Thumbnail", "PhotoProxy"), "scan.show();", "")
    assert not designs(source, "Proxy")
