import pytest

WEB = "import org.springframework.web.bind.annotation.*;"
FUNCTIONAL = "import org.springframework.web.reactive.function.server.*;"


@pytest.fixture
def routes(entries_of):
    def find(source):
        found = [route for entry in entries_of(source) for route in entry.routes]
        return sorted(f"{r.verb} {r.path} {r.method.partition('(')[0]}" for r in found)

    return find


def test_spring(routes):
    assert routes(f"""{WEB} import static {WEB[7:-3]}.RequestMethod.PUT;
        @RestController @RequestMapping(path = {{"/a", "b/"}}, produces = "text/plain") class A {{
            @GetMapping void all() {{}}
            @RequestMapping(method = {{RequestMethod.POST, PUT}}, value = "{{id}}") void set() {{}}
        }}
        @RestController class B {{ @RequestMapping void any() {{}} }}
        @RequestMapping("/client") interface C {{ @GetMapping void ask(); }}""") == [
        "* / B#any",
        "GET /a A#all",
        "GET /b/ A#all",
        "POST /a/{id} A#set",
        "POST /b/{id} A#set",
        "PUT /a/{id} A#set",
        "PUT /b/{id} A#set",
    ]


def test_constants_are_folded(routes):
    files = {
        "p/Api.java": """package p; public interface Api {
            int VERSION = 2; String ROOT = ("/v" + VERSION) + '/'; String A = B, B = A; }""",
        "p/Paths.java": """package p; @lombok.experimental.UtilityClass public class Paths {
            public static class Of { public static final String ITEMS = Api.ROOT + "items"; } }""",
        "A.java": f"""{WEB} import static p.Paths.Of.*;
            @RestController @RequestMapping(ITEMS) class A {{
                static final String ONE = "/{{id:\\\\d+}}";
                @GetMapping(ONE) void one() {{}}
                @GetMapping(lib.Paths.SECRET + "/x") void other() {{}}
                @PutMapping(p.Api.A) void circular() {{}}
            }}""",
    }
    assert routes(files) == [
        "GET /v2/items/{id:\\d+} A#one",
        "GET /v2/items/…/x A#other",
        "PUT /v2/items/… A#circular",
    ]


def test_mappings_are_inherited(routes):
    assert routes(f"""{WEB}
        @RequestMapping("/api") interface Api<T> {{ @PostMapping("/add") void add(T item); }}
        abstract class Base {{
            @GetMapping("/all") void all() {{}} @GetMapping("/x") void x() {{}}
        }}
        @RestController class A extends Base implements Api<String> {{
            public void add(String item) {{}}
            @GetMapping("/y") void x() {{}}
        }}""") == ["GET /api/all Base#all", "GET /api/y A#x", "POST /api/add A#add"]


def test_composed_annotations(routes):
    assert routes(f"""{WEB}
        @RestController @RequestMapping("/api") @interface Endpoint {{}}
        @RequestMapping(method = RequestMethod.GET) @interface GetJson {{ String value(); }}
        @Endpoint class A {{ @GetJson("/loans") void all() {{}} }}""") == ["GET /api/loans A#all"]


def test_jax_rs_with_an_interface_and_sub_resources(routes):
    assert routes("""import jakarta.ws.rs.*;
        @Path("titles") interface Titles { @GET @Path("/") void all(); @Path("{id}") One one(); }
        class A implements Titles { public void all() {} public One one() { return null; } }
        class One {
            @Path("copies") @DELETE void clear() {}
            @Path("next") One next() { return this; }
        }""") == ["DELETE /titles/{id}/copies One#clear", "GET /titles A#all"]


def test_micronaut(routes):
    assert routes("""import io.micronaut.http.annotation.*;
        @Controller("/a") class A { @Get void all() {} @Post(uris = {"/x", "/y"}) void add() {} }
        """) == ["GET /a A#all", "POST /a/x A#add", "POST /a/y A#add"]


SERVLETS = """import jakarta.servlet.annotation.*; import jakarta.servlet.http.*;
    @WebServlet(name = "a", urlPatterns = "/a/*") class A extends HttpServlet {
        void doGet(Object in, Object out) {} void doPost(Object in, Object out) {}
    }
    class B extends lib.Base { void service(Object in, Object out) {} }"""
WEB_XML = """<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee">
    <servlet><servlet-name>b</servlet-name><servlet-class> B </servlet-class></servlet>
    <servlet-mapping><servlet-name>b</servlet-name><url-pattern>*.do</url-pattern>
        <!-- <url-pattern>/old</url-pattern> --></servlet-mapping></web-app>"""


def test_servlets(routes):
    found = routes({"A.java": SERVLETS, "web/WEB-INF/web.xml": WEB_XML})
    assert found == ["* /*.do B#service", "GET /a/* A#doGet", "POST /a/* A#doPost"]


@pytest.mark.parametrize("text", [WEB_XML[:-5], '<?xml version="1.0" encoding="odd"?><a/>', ""])
def test_a_broken_web_xml_says_nothing(routes, text):
    assert len(routes({"A.java": SERVLETS, "web/WEB-INF/web.xml": text})) == 2


def test_functional_routes_of_spring(routes):
    assert routes(f"""{FUNCTIONAL}
        class H {{ void add(int x) {{}} void add(ServerRequest request) {{}} }}
        class A {{
            Object all(H h, String unknown) {{
                return RouterFunctions.route()
                    .path("/a", b -> b.GET(this::list).POST("{{id}}", accept(JSON), h::add))
                    .nest(accept(JSON).and(path("/b")), this::inner)
                    .GET(unknown, this::list)
                    .build()
                    .andRoute(accept(JSON).and(PUT("/c")), request -> null);
            }}
            Object inner() {{ return route(DELETE("/d").and(accept(JSON)), this::list); }}
            void list(ServerRequest request) {{}}
        }}""") == ["DELETE /b/d A#list", "GET /a A#list", "POST /a/{id} H#add", "PUT /c A#all"]


def test_functional_routes_of_vertx_and_javalin(routes):
    source = """class A {
        void start(Router router, Javalin app, java.util.Map<String, String> map) {
            router.get("/a").handler(BodyHandler.create()).handler(this::list);
            app.post("/b", context -> {});
            path("c", () -> get("{id}", this::list));
            client.get("/d").send();
            map.put("/e", "f");
        }
        void list(Context context) {}
    }"""
    assert routes(source) == []
    found = routes(f"import io.vertx.ext.web.Router; {source}")
    assert found == ["GET /a A#list", "GET /c/{id} A#list", "POST /b A#start"]


def test_a_file_with_a_syntax_error_keeps_its_paths(routes):
    assert routes(f"""{WEB} @RestController class A {{
        @Tag("a b") @GetMapping("/a/b") void all() {{ int x = ; }} }}""") == ["GET /a/b A#all"]
