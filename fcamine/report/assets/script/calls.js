// The methods of the entry points, and the calls that each leads to, from what calls.py writes.

for (const each of entrances) each.address = anchor("calls", each.name);
const entranceNamed = new Map(entrances.map((each) => [each.name, each]));
const entrancesOf = Map.groupBy(entrances, ({ owner }) => owner);

function entranceRow({ name, routes, address, file, line }) {
  const method = element("span", routes.length ? "name note" : "name", name.split("#").pop());
  const words = [routes.map((route) => [element("span", "route", route), " "]), method];
  const link = element("span", "words", linkTo(address, words));
  return element("li", "", element("div", "row", link, placeOf(file, line)));
}

function entranceRows(owner, shown) {
  const own = entrancesOf.get(owner);
  return own && withMore(element("ul", "rows"), own, shown, entranceRow);
}

// The entry points of one kind, each with its methods.
function entriesList(owners) {
  const entry = (owner) => element("li", "", classLink(owner), entranceRows(owner, LISTED));
  return element("div", "", withMore(element("ul", "rows entries"), owners, LISTED, entry));
}

function callsView({ name, routes, owner, file, line, level }) {
  const trail = [linkTo("entries", "Entry points"), classLink(owner)];
  const calls = level === null ? note("It calls no method of the project.") : callList(level, []);
  return [
    element("p", "trail", joined(trail, " › "), " ›"),
    element("h1", "", routes[0] ?? name),
    routes.length && element("p", "lead", joined([name, ...routes.slice(1)], " · ")),
    note(element("code", "", atLine(classes[file].file, line))),
    titled("What it calls", "in source order; a triangle opens a call", calls),
    note("Accessors, logging and utilities are left out. More: ", command("calls", name)),
  ];
}

// A sole call is open at once, unless it leads back to one of the levels `above` it.
function callList(level, above) {
  const rows = levels[level];
  const items = Array.from({ length: rows.length / 2 }, (_, at) => {
    const [item, below] = [rowItem(rows[2 * at]), rows[2 * at + 1]];
    if (below === null) return item;
    const fold = element("details", "", element("summary", "", item.firstChild));
    const open = () => fold.children[1] ?? fold.append(callList(below, [...above, level]));
    fold.addEventListener("toggle", open);
    fold.open = rows.length === 2 && !above.includes(level);
    if (fold.open) open();
    return fill(item, fold);
  });
  return element("ul", "rows calls", items);
}
