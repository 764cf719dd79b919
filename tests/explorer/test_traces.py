"""Traces, and the entry points that they start from."""

import fcamine
from tests.explorer.driver import asynchronous, exploring, run

ORDERS = """package p;
import org.springframework.web.bind.annotation.*;
@RestController @RequestMapping("/orders") class Orders {
    Ledger ledger;
    @GetMapping int list() { return 0; }
    @PostMapping("/{id}") void pay(int id) {
        ledger.book(id);
    }
}
class Ledger {
    void book(int id) { if (id > 0) book("x"); }
    void book(String name) { System.out.println(name.trim()); System.gc(); }
}"""


@asynchronous
async def test_a_route_leads_along_its_calls(write_tree):
    async with exploring(fcamine.load(write_tree({"p/Orders.java": ORDERS})), (120, 30)) as user:
        await user.select_row("web controllers")
        await user.press("enter")
        assert "2 routes: /orders, /orders/{id}" in user.screen
        assert "/orders/{id}" in run(user.app.command)
        await user.press("right", "t")
        assert user.app.command.endswith("--from 'POST /orders/{id}'")
        await user.press("down")
        assert "ledger.book(id)" in user.marked
        await user.press("T")
        assert user.app.command.endswith("--to 'Ledger#book(int)'")
        assert "POST /orders/{id}" in run(user.app.command)


@asynchronous
async def test_the_source_follows_each_hop_from_an_entry_point(shop):
    async with exploring(shop, (120, 36)) as user:
        await user.find("Store")
        await user.press("c", "home", "enter", "end", "T")
        assert user.app.command == "fcamine trace shop --to 'Store#move'"
        await user.select_row("main  Main#main")
        await user.press("enter")
        assert user.app.command == "fcamine trace shop --from 'Main#main' --to 'Store#move'"
        for call in shop.trace("Main#main", "Store#move").paths[0]:
            await user.press("down")
            assert (user.grid.source.file, user.grid.source.line) == (call.file, call.line)


@asynchronous
async def test_a_class_from_the_search_completes_a_trace(shop):
    async with exploring(shop) as user:
        await user.find("Router")
        await user.press("t")
        await user.find("PayReceipt")
        await user.press("T")
        assert user.app.command == "fcamine trace shop --from Router --to PayReceipt"
        await user.find("Store")
        await user.press("T")
        assert user.app.command == "fcamine trace shop --to Store"


@asynchronous
async def test_a_tree_that_is_cut_goes_deeper(shop, monkeypatch):
    monkeypatch.setattr("fcamine.traces.tracing.OUTLINE_ROWS", 2)
    async with exploring(fcamine.load("shop", cache=False)) as user:
        await user.find("Main")
        await user.press("t", "+")
        first, rows = user.app.command, len(user.navigator.page.items)
        assert "--depth" in first
        await user.press("+")
        assert len(user.navigator.page.items) > rows
        await user.press("-")
        assert user.app.command == first
