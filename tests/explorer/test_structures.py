"""The lists of structures: their rows, the next order, the lattice and designs."""

import fcamine
from fcamine.facts.model import Fact, Facts, Type
from fcamine.project.facade import Project
from tests.explorer.driver import asynchronous, exploring


def families(**sizes):
    """For each name, so many classes that specialize it."""
    pairs = [(f"{base}{n:02}", base) for base, size in sizes.items() for n in range(size)]
    types = {name: Type(name, "class", "", name) for pair in pairs for name in pair}
    return Project(Facts(types, tuple(sorted(Fact("specializes", *pair) for pair in pairs))))


@asynchronous
async def test_rows_differ_at_80_columns_even_around_one_long_name(example, write_tree):
    files = {
        str(path.relative_to(example)): path.read_text().replace("Task", "DefaultChannelPipeline")
        for path in example.rglob("*.java")
    }
    async with exploring(fcamine.load(write_tree(files)), order=4, relations="all") as user:
        page = user.navigator.page
        lines = [page.line(item, 79) for item in page.items]
        assert len(lines) > 50
        assert len({line.plain[6:] for line in lines}) == len(lines)
        assert all(line.cell_len <= 79 for line in lines)


@asynchronous
async def test_raising_the_order_leads_with_what_contains_the_selected_structure(kiln):
    async with exploring(kiln, order=2) as user:
        await user.select("2a12")
        await user.press("+")
        leading = [found.id for found in kiln.extensions("2a12").structures]
        others = [found.id for found in kiln.mine().structures if found.id not in leading]
        assert others
        assert user.ids == leading + others
        assert f"first the {len(leading)} that contain 2a12" in user.screen


@asynchronous
async def test_a_long_list_grows_as_the_cursor_goes_down(kiln):
    whole = [found.id for found in kiln.mine(order=4, relations="all").structures]
    async with exploring(kiln, order=4, relations="all") as user:
        assert len(user.ids) < len(whole)
        assert f"1/{len(whole):,}" in user.screen
        await user.press("end", "end", "end")
        assert (user.ids, user.navigator.item.id) == (whole, whole[-1])


@asynchronous
async def test_the_lattice_is_walked_up_and_down_to_its_ends(kiln):
    async with exploring(kiln, order=2) as user:
        await user.select("2a12s12")
        await user.press(">")
        assert "No structure of order 2 is more specific than 2a12s12" in user.screen
        await user.press("<")
        assert user.ids == ["2s12", "2a12"]
        await user.press("down", ">")
        assert user.ids == ["2a12s12"]
        assert user.trail == ["order 2", "above 2a12s12", "below 2a12"]
        await user.press("r")
        assert user.app.command == "fcamine refine example --id 2a12s12"
        await user.press("2", "<")
        assert "Only structures form a lattice" in user.screen


@asynchronous
async def test_instances_are_grouped_by_design():
    async with exploring(families(Cache=30, Node=2, Rule=1), order=2) as user:

        def centres():
            return {classes[1] for classes in user.instances}

        assert centres() == {"Cache"}
        assert "▾ 30× Cache" in user.screen
        await user.press("]")
        assert (centres(), len(user.instances)) == ({"Node"}, 2)
        await user.press("right", "right")
        assert centres() == {"Rule"}
        await user.press("]")
        assert "no further design" in user.screen
        await user.press("[", "enter", "home")
        assert "design 1/3" in user.screen
        await user.press("enter", *["right"] * 29)
        await user.until(lambda: len(user.instances) == 30)
        assert centres() == {"Cache"}
