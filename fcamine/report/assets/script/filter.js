// Narrows the pattern candidates. The address holds the choice: #patterns/pattern=State&text=io

const filter = byId("filter");

function filterAddress() {
  const chosen = new URLSearchParams([...new FormData(filter)].filter(([, value]) => value));
  return chosen.size ? `patterns/${chosen}` : "patterns";
}

function setFilter(chosen) {
  for (const name of ["pattern", "text", "confidence"]) {
    filter.elements[name].value = chosen.get(name) ?? "";
  }
  applyFilter(chosen);
}

function applyFilter(chosen) {
  const [pattern, text] = [chosen.get("pattern"), chosen.get("text")];
  const cards = all(".candidate", byId("patterns"));
  for (const card of cards) {
    card.hidden =
      (pattern ? card.dataset.pattern !== pattern : !text && "routine" in card.dataset) ||
      parseInt(card.dataset.confidence) < Number(chosen.get("confidence")) ||
      Boolean(text && !hasAll(candidateWords(card), text));
  }
  const shown = cards.filter((card) => !card.hidden).length;
  const purpose = pattern && byId(anchor("pattern", pattern))?.title;
  const tally = `${thousands(shown)} of ${thousands(cards.length)} shown`;
  filter.querySelector("output").value = purpose ? `${tally}. ${purpose}` : tally;
}

filter?.addEventListener("submit", (event) => event.preventDefault());
filter?.addEventListener("input", () => {
  history.replaceState(history.state, "", `#${filterAddress()}`);
  applyFilter(new FormData(filter));
});
