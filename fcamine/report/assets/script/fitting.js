// What keeps a view readable where it is narrow.

const LEAST_SCALE = 0.8; // of a drawing, whose text is 12 pixels high
const LONG_NAME = /\S{16,}/;
const narrow = matchMedia("(max-width: 40rem)");

const withBreaks = (parts) => parts.map((part, at) => [at && element("wbr"), part]);

// A name breaks after a dot or a slash. Only a part that fits no line breaks between its words.
function breakable(name) {
  const part = (text) => {
    if (!LONG_NAME.test(text)) return text;
    return element("span", "long", withBreaks(text.split(/(?<=_)|(?<=[a-z\d])(?=[A-Z])/)));
  };
  return withBreaks(name.split(/(?<=[./#])/).map(part));
}

function fitNames(within) {
  if (!narrow.matches) return;
  const [walker, texts] = [document.createTreeWalker(within, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    if (!LONG_NAME.test(text.data) || text.parentElement.closest("svg, .long")) continue;
    const word = (each) => (LONG_NAME.test(each) ? breakable(each) : each);
    text.replaceWith(fill(new DocumentFragment(), text.data.split(/( )/).map(word)));
  }
}

// Its names end where the tree begins, so its left edge may be empty.
function fitDendrogram(within) {
  const panel = within.querySelector(".tree[open] .scrolling");
  const name = panel?.querySelector("a text.end");
  if (!name) return;
  const [frame, end] = [panel.getBoundingClientRect(), name.getBoundingClientRect().right];
  panel.scrollLeft += end - frame.left - 0.7 * frame.width;
}

function fit(within) {
  fitNames(within);
  fitDendrogram(within);
}

// Lists and folds grow after a view is shown.
for (const event of ["click", "toggle"]) {
  const refit = ({ target }) => {
    const view = target.matches?.("button, details") && target.closest(".view");
    if (view) setTimeout(() => (target.matches(".tree") ? fit(view) : fitNames(view)));
  };
  addEventListener(event, refit, true);
}
for (const within of [document, ...all("template").map(({ content }) => content)]) {
  for (const svg of all(".figure svg", within)) {
    svg.style.setProperty("--least", `${LEAST_SCALE * svg.getAttribute("width")}px`);
  }
}
