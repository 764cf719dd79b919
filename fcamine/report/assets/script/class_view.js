// The view of one class: what `explain` says of it, and then the cards that it has a part in.

const IN_A_ROW = 3;

function classView(type) {
  const { kind, lead, blocks } = explanations[type.number] ?? { lead: [], blocks: [] };
  const entered = entranceRows(type.number, ROWS);
  const noRecipe = ["This page has none for it. Try ", command("recipe", type.name)];
  const view = [
    element("h1", "", type.name),
    element("p", "lead", `${kind ?? type.kind} ${type.qualified}`),
    type.file && note(element("code", "", atLine(type.file, type.line))),
    note(joined(remarksOn(type), " · ")),
    byId("unexplained")?.content.cloneNode(true),
    element("div", "declaration", lead.map(blockNodes)),
    entered && titled("Called from outside", "each leads along its calls", entered),
    blocks.map(blockNodes),
    element("div", "sections", [
      cardRow("Recipes", recipesOf(type), "recipes", noRecipe),
      cardRow("Structures", structuresOf(type), "structures", structuresLeftOut(type)),
    ]),
  ];
  const page = element("div", "", view);
  for (const link of all(`.card a[href="#${type.address}"]`, page)) link.classList.add("own");
  return page;
}

// Each row of this section starts with a method's name.
function methodsOf({ number }) {
  const section = explanations[number]?.blocks.find(({ title }) => title === index.methodsTitle);
  return section?.blocks[0].rows.map(([phrase]) => wordsOf(phrase).split("(")[0]) ?? [];
}

function methodRow(view, type, name) {
  const section = all(".answer", view).find(({ dataset }) => dataset.title === index.methodsTitle);
  const at = methodsOf(type).indexOf(name);
  if (at >= ROWS) section.querySelector("button")?.click();
  return section.querySelectorAll("li")[at];
}

// The cards of a view that have the class in a list of names, or in one inside `lists`.
const cardsWith = (number, view, lists = "*") =>
  listsWith(number, byId(view))
    .filter((list) => list.closest(lists))
    .map((list) => list.closest(".card"));

function remarksOn(type) {
  const cardLink = (card) => linkTo(card.id, titleOf(card));
  const group = (view, words) => {
    return cardsWith(type.component, view, ".members").map((card) => [words, cardLink(card)]);
  };
  const outer = type.component !== type.number && ["Declared in ", classLink(type.component)];
  return [
    outer,
    ...group("modules", "Part of "),
    ...group("subsystems", "Subsystem "),
    ...group("clusters", "Cluster "),
    ...cardsWith(type.number, "entries").map((card) => ["An entry point: ", cardLink(card)]),
    type.reason && ["A key class: ", type.reason],
    type.rank && [`Number ${thousands(type.rank)} by `, term("prominence")],
  ].filter(Boolean);
}

// A row of cards, and a button for the rest, so that the next section stays in reach.
function cardRow(title, cards, view, leftOut) {
  const count = cards.length > 1 && element("span", "tag", thousands(cards.length));
  const body = cards.length
    ? withMore(element("div", "cards gallery"), cards, IN_A_ROW, (card) => card)
    : nothingIn(view, leftOut);
  return element("section", view, element("h2", "", `${title} `, count), body);
}

function nothingIn(view, leftOut) {
  return note(byId(view).querySelector(".missing")?.textContent ?? leftOut);
}

// A class has a prominence if it plays in any structure.
function structuresLeftOut(type) {
  const mine = command("mine", type.name);
  if (type.rank) return ["It plays only in structures that this page leaves out. Try ", mine];
  if (unmined.has(type.number)) return `No ${type.kind} takes part in these structures.`;
  return "It is in none. Symmetric ones, such as two subtypes of one class, do not count.";
}

function recipesOf({ number }) {
  const own = all(`[data-family="${number}"]`, byId("recipes"));
  return [...own, ...cardsWith(number, "recipes").reverse()].map(briefCopy);
}

function structuresOf({ number }) {
  return [...intents].flatMap(([address, intent]) => {
    const found = rolesOf(intent).map((role) => [role, instanceWith(intent, role, number)]);
    const played = found.filter(([, instance]) => instance);
    if (!played.length) return [];
    const card = byId(address);
    const part = `Plays ${played.map(([role]) => `role ${role}`).join(" and ")}`;
    const body = [element("p", "part", part), drawn(card, played[0][1], number)];
    const head = card.querySelector(".head").cloneNode(true);
    const copy = element("article", card.className, head, body);
    const title = copy.querySelector("h3 a"); // the gallery's title names another instance
    title.textContent = card.querySelector(".id code").textContent;
    title.parentNode.before(term("id"), " ");
    return copy;
  });
}

// A structure's blank figure, with the players of one instance in its boxes.
function drawn(card, instance, own) {
  const figure = card.querySelector("template").content.firstElementChild.cloneNode(true);
  const boxes = all(".box", figure);
  all("foreignObject", figure).forEach((blank, at) => {
    const player = instance.get(at + 1);
    const name = element("div", "player", classLink(player));
    // A box holds three lines of 30 characters, less what is lost where they break.
    name.style.fontSize = `${Math.min(12, 12 * Math.sqrt(60 / classes[player].name.length))}px`;
    blank.append(name);
    boxes[at].classList.toggle("own", player === own);
  });
  return figure;
}
