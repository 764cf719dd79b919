// Search, and the view for an address that leads to nothing.

const RESULTS = 100;
const KINDS = { candidate: "pattern candidate", entry: "entry points", term: "glossary" };
let findable; // made for the first search

function readCard(card) {
  const [kind, id] = card.id.split("/");
  const name = card.querySelector("h3, dt")?.textContent ?? decodeURIComponent(id);
  const tags = all(".head .tag, .id code", card).map((tag) => tag.textContent);
  const words = kind === "candidate" ? candidateWords(card) : `${decodeURIComponent(id)} ${tags}`;
  return { name, qualified: tags.join(" "), kind: KINDS[kind] ?? kind, address: card.id, words };
}

function readView({ id }) {
  const tab = all("nav a").find(({ hash }) => hash === `#${id}`);
  const [name, title] = [tab?.textContent, byId(id).querySelector("h1").textContent];
  return { name: name ?? title, qualified: "", kind: "view", address: id, words: `${id} ${title}` };
}

// A top-level class is also found by its file.
function readType(type) {
  const path = type.component === type.number ? type.file : "";
  return { ...type, path, file: path.split("/").pop() };
}

// By its own name, or with its class as in `Store#move`.
function readMethods(type) {
  const [kind, qualified] = ["method of", type.name];
  return methodsOf(type).map((name) => {
    return { name, kind, qualified, rank: type.rank, member: `${type.name}#${name}` };
  });
}

function readEntrance({ name, routes, address }) {
  if (!routes.length) return { name, qualified: "", kind: "entry point", address };
  return routes.map((route) => ({ name: route, qualified: name, kind: "route to", address }));
}

function candidateWords(card) {
  const players = all("[data-classes]", card).flatMap(numbersIn).map((n) => classes[n].name);
  return `${card.id.split("/")[1]} ${titleOf(card)} ${players.join(" ")}`;
}

// The JVM writes `Map$Entry`.
const dotted = (name) => name.replaceAll("$", ".");

function hasAll(text, words) {
  const lower = text.toLowerCase();
  return words.toLowerCase().split(/\s+/).every((word) => lower.includes(word));
}

function allFindable() {
  const items = [
    all(".view:not(.made)").map(readView),
    classes.map(readType),
    all("[id*='/']").map(readCard),
    entrances.map(readEntrance),
    classes.map(readMethods),
  ].flat(2);
  for (const item of items) {
    const { name, qualified, words, member } = item;
    item.words = dotted(member ?? `${name} ${words ?? qualified}`).toLowerCase();
  }
  return items;
}

// All that has every word, the closest names first, and among equals the most prominent.
function search(typed) {
  findable ??= allFindable();
  const text = dotted(typed).replace("::", "#").replace(/(\(\)|:\d+)$/, "");
  const [wanted, words] = [text.toLowerCase(), text.toLowerCase().split(/\s+/)];
  // A class's name alone does not find each of its methods.
  const isNamed = ({ name, member }) => {
    return !member || words.some((word) => name.toLowerCase().includes(word.split("#").pop()));
  };
  const hasWords = (item) => words.every((word) => item.words.includes(word)) && isNamed(item);
  const isFile = ({ path }) => path && `/${path.toLowerCase()}`.endsWith(`/${wanted}`);
  const rank = (item) => item.rank || findable.length;
  return findable
    .filter((item) => hasWords(item) || isFile(item))
    .map((item) => [distance(item, text, wanted), item])
    .sort(([near, a], [far, b]) => near - far || rank(a) - rank(b))
    .map(([, item]) => item);
}

// Methods are many, so each comes after all else that is as close.
function distance({ name, qualified, address, file, member }, text, wanted) {
  const after = member ? 0.5 : 0;
  if ([name, member ?? qualified, file].includes(text)) return after;
  if (address?.endsWith(`/${text}`)) return 0;
  const simple = name.split(/[.#]| (?=\/)/).pop().toLowerCase();
  if ([wanted, ...wanted.split(/\s+/)].includes(simple)) return 1 + after;
  if (simple.startsWith(wanted)) return member ? 3.5 : 2;
  return (simple.includes(wanted) ? 3 : 4) + 2 * after;
}

function results(found) {
  const result = ({ name, qualified, kind, member, address = anchor("method", member) }) => {
    const cells = [element("span", "name", name), element("span", "note", `${kind} ${qualified}`)];
    return element("li", "", linkTo(address, cells));
  };
  return found.length && withMore(element("ul", "card results"), found, RESULTS, result);
}

function searchView(text) {
  const found = search(text.trim());
  const matches = `${thousands(found.length)} ${found.length === 1 ? "match" : "matches"}`;
  return [
    element("h1", "", "Search"),
    element("p", "lead", text ? `${matches} for “${text}”` : matches),
    results(found),
  ];
}

function absentView(kind, name) {
  const advice = name && command(kind, name);
  const found = name ? search(name) : [];
  const what = name ? `${kind} “${name}”` : `view “${kind}”`;
  return [
    element("h1", "", "Not in this page"),
    element("p", "lead", `This report has no ${what}.`),
    advice && note("If the project has it, ", advice, " shows it."),
    note("The link may be cut short, or be from another report. ", linkTo("overview", "Overview")),
    found.length && element("h2", "", "With those words"),
    results(found),
  ];
}
