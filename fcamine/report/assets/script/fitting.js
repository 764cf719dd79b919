// What keeps a view readable where it is narrow.

const LEAST_SCALE = 0.8; // of a drawing, whose text is 12 pixels high
const LONG_NAME = /\S{16,}/;
const AFTER_DOT = /(?<=[./#])/;
const BETWEEN_WORDS = /(?<=_)|(?<=[a-z\d])(?=[A-Z])/;
const narrow = matchMedia("(max-width: 40rem)");

const withBreaks = (name, where) => name.split(where).map((s, at) => [at && element("wbr"), s]);

// A name breaks after a dot or a slash. Only a part that fits no line breaks between its words.
function fitNames(within) {
  const rewrite = (text, nodes) => text.replaceWith(fill(new DocumentFragment(), nodes));
  const atDots = (word) => (LONG_NAME.test(word) ? withBreaks(word, AFTER_DOT) : word);
  for (const text of longTexts(within)) rewrite(text, text.data.split(/( )/).map(atDots));
  for (const text of longTexts(within).filter(isCut)) {
    rewrite(text, withBreaks(text.data, BETWEEN_WORDS));
  }
}

// On a wide screen, only the boxes and cells for the players of roles are narrow.
function longTexts(within) {
  const texts = [];
  for (const part of narrow.matches ? [within] : all(".player, .instances td", within)) {
    const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) texts.push(walker.currentNode);
  }
  return texts.filter(({ data, parentNode }) => {
    return LONG_NAME.test(data) && parentNode instanceof HTMLElement;
  });
}

function isCut(text) {
  const range = document.createRange();
  range.selectNodeContents(text);
  return range.getClientRects().length > 1;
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
