// A card in another list, and a card that is opened as a view of its own.

const LISTED = 40;
const idioms = new Map(index.idioms.map((idiom) => [idiom.address, idiom]));

const titleOf = (card) => card.querySelector("h3").textContent;

function copyOf(card, without) {
  const copy = card.cloneNode(true);
  for (const part of all(`${without}, template`, copy)) part.remove();
  copy.removeAttribute("id");
  copy.removeAttribute("data-alias");
  copy.hidden = false;
  return copy;
}

const briefCopy = (card) => copyOf(card, ".whole");

function itemView(card) {
  const list = card.closest(".view");
  const copy = copyOf(card, ".brief, h3");
  const trail = [linkTo(list.id, list.querySelector("h1").textContent), ...all(".above a", copy)];
  copy.classList.add("opened");
  completeLists(copy, LISTED);
  for (const cards of all("[data-cards]", copy)) {
    fill(cards, cards.dataset.cards.trim().split(" ").map(byId).map(briefCopy));
  }
  const listing = copy.querySelector(".listing");
  if (intents.has(card.id)) listing.after(playersTable(intents.get(card.id)));
  if (idioms.has(card.id)) listing.after(instancesTable(idioms.get(card.id)));
  if (card.matches(".entry")) {
    const members = copy.querySelector("[data-classes]");
    members.parentNode.replaceWith(entriesList(numbersIn(members)));
  }
  if (card.id in index.players) copy.append(playersEvidence(index.players[card.id]));
  const way = element("p", "trail", joined(trail, " › "), " ›");
  return [way, element("h1", "", titleOf(card)), copy];
}

function playersTable(intent) {
  const rows = rolesOf(intent).map((role) => {
    return row(`role ${role}`, classList(playersOf(intent, role), LISTED / 2));
  });
  return element("dl", "players", rows);
}

// A role that is one class for all instances needs no column. A long row goes on in the next line.
function instancesTable({ roles, instances }) {
  const columns = [...roles.keys()].filter((at) => !roles[at].single);
  if (columns.length < 2) {
    const players = new Set(instances.map((instance) => instance[columns[0] ?? 0]));
    players.delete(null);
    return element("p", "instances", classList([...players], LISTED));
  }
  const cell = (tag, at, content) => {
    return element(tag, "", element("span", "measure", `${at + 1} `), element("span", "", content));
  };
  const player = (number) => (number === null ? "–" : classLink(number));
  const line = (own) => element("tr", "", columns.map((at) => cell("td", at, player(own[at]))));
  const head = element("tr", "", columns.map((at) => cell("th", at, roles[at].label)));
  const [body, ...more] = withMore(element("tbody"), instances, LISTED, line);
  return element("div", "instances", element("table", "", element("thead", "", head), body), more);
}

function playersEvidence(players) {
  const roles = players.map(([role, own]) => {
    return row(role, withMore(element("ul", "evidence"), own, LISTED, evidenceItem));
  });
  return element("div", "whole", element("h2", "", "Each player"), element("dl", "", roles));
}

function evidenceItem([player, text, owner, line]) {
  const file = owner === null ? "" : classes[owner].file;
  const place = file && element("small", "", atLine(file, line));
  return element("li", "", player !== null && [classLink(player), ": "], text, " ", place);
}
