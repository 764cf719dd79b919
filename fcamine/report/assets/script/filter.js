// Narrows the pattern candidates. The address holds the choice: #patterns/pattern=State&text=io

const filter = byId("filter");

function filterAddress() {
  const chosen = new URLSearchParams([...new FormData(filter)].filter(([, value]) => value));
  return chosen.size ? `patterns/${chosen}` : "patterns";
}

// What the controls cannot show does not apply.
function setFilter(chosen) {
  const { pattern, text, confidence } = filter.elements;
  ([...pattern].find(({ value }) => value === chosen.get("pattern")) ?? pattern[0]).checked = true;
  text.value = chosen.get("text") ?? "";
  const least = /^[1-9]\d?$/.exec(chosen.get("confidence"))?.[0] ?? "";
  if (![...confidence.options].some(({ value }) => value === least)) {
    confidence.add(new Option(`${least}% or more`, least));
  }
  confidence.value = least;
  applyFilter();
}

function applyFilter() {
  const chosen = new FormData(filter);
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
  const tally = `${thousands(shown)} shown`;
  filter.querySelector("output").value = purpose ? `${tally}. ${purpose}` : tally;
}

filter?.addEventListener("submit", (event) => event.preventDefault());
filter?.addEventListener("input", () => {
  history.replaceState(history.state, "", `#${filterAddress()}`);
  applyFilter();
  shownAddress = location.hash;
});
