// The view of one class: what it is, its relations, and then all that it takes part in.

const RELATED = 8;
const IN_A_ROW = 3;

function classView(type) {
  const view = [
    element("h1", "", type.name),
    element("p", "lead", `${type.kind} ${type.qualified}`),
    type.summary && element("p", "javadoc", type.summary),
    type.file && note(element("code", "", type.line ? `${type.file}:${type.line}` : type.file)),
    note(joined(remarksOn(type), " · ")),
    element("h2", "", "Relations"),
    relationsOf(type),
    element("div", "sections", [
      section("Idioms", idiomsOf(type), "idioms"),
      section("Recipes", recipesOf(type), "recipes", elsewhere("recipe", type)),
      section("Patterns", patternsOf(type), "patterns"),
      section("Structures", structuresOf(type), "structures", structuresLeftOut(type)),
      section("Subsystem", groupOf(type, "subsystems"), "subsystems"),
      section("Cluster", groupOf(type, "clusters"), "clusters"),
    ]),
  ];
  const page = element("div", "", view);
  for (const link of all(`.card a[href="#${type.address}"]`, page)) link.classList.add("own");
  return page;
}

// The Tab key passes over it, on its way to the classes.
const quietTerm = (name, text) => Object.assign(term(name, text), { tabIndex: -1 });

const cardsWith = (number, view, lists = "*") =>
  listsWith(number, byId(view))
    .filter((list) => list.closest(lists))
    .map((list) => list.closest(".card"));

function remarksOn(type) {
  const cardLink = (card) => linkTo(card.id, titleOf(card));
  const outer = type.component !== type.number && ["Declared in ", classLink(type.component)];
  return [
    outer,
    ...cardsWith(type.component, "modules").map((card) => ["Part of ", cardLink(card)]),
    ...cardsWith(type.number, "entries").map((card) => ["An entry point: ", cardLink(card)]),
    type.reason && ["A key class: ", type.reason],
    type.rank && [`Number ${thousands(type.rank)} by `, quietTerm("prominence")],
  ].filter(Boolean);
}

function relationsOf({ number }) {
  const relations = Object.keys(index.passives);
  const side = (related, word) => {
    const present = relations.filter((relation) => related(relation, number).length);
    const rows = present.map((relation, at) => {
      const heading = (relation === "uses" && at ? "also " : "") + word(relation);
      return row(quietTerm(relation, heading), classList(related(relation, number), RELATED));
    });
    return rows.length && element("dl", "card", rows);
  };
  const sides = [side(targetsOf, (word) => word), side(sourcesOf, (word) => index.passives[word])];
  if (!sides.some(Boolean)) return note("It has none within the project.");
  return element("div", "cards relations", sides);
}

// A row of cards, and a button for the rest, so that the next section stays in reach.
function section(title, cards, view, leftOut) {
  const count = cards.length > 1 && element("span", "tag", thousands(cards.length));
  const body = cards.length
    ? withMore(element("div", "cards gallery"), cards, IN_A_ROW, (card) => card)
    : nothingIn(view, leftOut);
  const width = Math.min(cards.length, IN_A_ROW);
  return element("section", `${view} across-${width}`, element("h2", "", `${title} `, count), body);
}

function nothingIn(view, leftOut) {
  return note(byId(view).querySelector(".missing")?.textContent ?? leftOut ?? "It is in none.");
}

function elsewhere(kind, type) {
  return ["This page has none for it. Try ", command(kind, type.name)];
}

// A class has a prominence if it plays in any structure.
function structuresLeftOut(type) {
  const mine = command("mine", type.name);
  if (type.rank) return ["It plays only in structures that this page leaves out. Try ", mine];
  if (unmined.has(type.number)) return `No ${type.kind} takes part in these structures.`;
  return "It is in none. Symmetric ones, such as two subtypes of one class, do not count.";
}

// A card's head, and in place of the rest what it means for this class.
function cardAbout(card, part, ...body) {
  const head = card.querySelector(".head").cloneNode(true);
  return element("article", card.className, head, element("p", "part", part), body);
}

function idiomsOf({ number }) {
  return index.idioms.flatMap(({ address, roles, instances }) => {
    const instance = instances.find((players) => players.includes(number));
    const defined = roles.findIndex(({ types }) => types.includes(number));
    if (!instance && defined < 0) return [];
    const summary = byId(address).querySelector(".summary").cloneNode(true);
    if (!instance) return cardAbout(byId(address), `Its family plays role ${defined + 1}`, summary);
    const rows = instance.map((other, at) => other !== null && row(`${at + 1}`, classLink(other)));
    const part = `Plays role ${instance.indexOf(number) + 1}`;
    return cardAbout(byId(address), part, summary, element("dl", "", rows));
  });
}

function recipesOf({ number }) {
  const own = all(`[data-family="${number}"]`, byId("recipes"));
  return [...own, ...cardsWith(number, "recipes").reverse()].map(briefCopy);
}

// First come the designs in which it shares its role with the fewest others.
function patternsOf({ number }) {
  const size = (list) => numbersIn(list).length;
  const peers = (card) => Math.min(...listsWith(number, card).map(size));
  const cards = [...new Set(cardsWith(number, "patterns"))].sort((a, b) => peers(a) - peers(b));
  return cards.map((card) => {
    const own = index.players[card.id]
      .map(([role, players]) => [role, players.find(([player]) => player === number)])
      .filter(([, found]) => found);
    const evidence = own.map(([, [, ...rest]]) => evidenceItem([null, ...rest]));
    const part = `Plays the ${own.map(([role]) => role).join(" and the ")}`;
    const roles = card.querySelector("dl").cloneNode(true);
    return cardAbout(card, part, roles, element("ul", "evidence", evidence));
  });
}

function structuresOf({ number }) {
  return [...intents].flatMap(([address, intent]) => {
    const found = rolesOf(intent).map((role) => [role, instanceWith(intent, role, number)]);
    const played = found.filter(([, instance]) => instance);
    if (!played.length) return [];
    const card = byId(address);
    const part = `Plays ${played.map(([role]) => `role ${role}`).join(" and ")}`;
    const copy = cardAbout(card, part, drawn(card, played[0][1], number));
    const title = copy.querySelector("h3 a"); // the gallery's title names another instance
    title.textContent = card.querySelector(".id code").textContent;
    title.parentNode.before(quietTerm("id"), " ");
    return copy;
  });
}

function drawn(card, instance, own) {
  const figure = card.querySelector("template").content.firstElementChild.cloneNode(true);
  const boxes = all(".box", figure);
  all("foreignObject", figure).forEach((blank, at) => {
    const player = instance.get(at + 1);
    const name = element("div", "player", classLink(player, /(?<=\.)|(?<=[a-z])(?=[A-Z])/));
    // A box holds three lines of 30 characters, less what is lost where they break.
    name.style.fontSize = `${Math.min(12, 12 * Math.sqrt(60 / classes[player].name.length))}px`;
    blank.append(name);
    boxes[at].classList.toggle("own", player === own);
  });
  return figure;
}

const groupOf = (type, view) => cardsWith(type.component, view, ".members").map(briefCopy);
