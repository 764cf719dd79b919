// Displays what packing.py writes. All the words are those of the terminal.

const ROWS = 6;

function said(phrase) {
  if (typeof phrase === "string") return phrase;
  if (typeof phrase === "number") return classLink(phrase);
  if (Array.isArray(phrase)) return phrase.map(said);
  if ("few" in phrase) {
    const item = (each, at) => [at && ", ", said(each)];
    return withMore(element("span"), phrase.few, phrase.shown, item);
  }
  if ("to" in phrase) return linkTo(phrase.to, said(phrase.text));
  if ("class" in phrase) return linkTo(classes[phrase.class].address, said(phrase.text));
  const [[style, content]] = Object.entries(phrase);
  return element("span", style, said(content));
}

// A file goes by the number of a class in it. Its folder shows as a tooltip, and on paper.
function placeOf(number, line) {
  const file = classes[number]?.file;
  if (!file) return undefined;
  const cut = file.lastIndexOf("/") + 1;
  const folder = element("span", "folder", file.slice(0, cut));
  const name = atLine(file.slice(cut), line);
  return Object.assign(element("small", "", folder, name), { title: file });
}

function rowItem([phrase, line, file, below]) {
  const words = element("span", "words", said(phrase));
  const rows = below && element("ul", "rows", below.map(rowItem));
  return element("li", "", element("div", "row", words, placeOf(file, line)), rows);
}

function blockNodes(block) {
  if ("line" in block) return element("p", "", said(block.line));
  if ("title" in block) return titled(block.title, said(block.note), block.blocks.map(blockNodes));
  return block.rows.length && withMore(element("ul", "rows"), block.rows, ROWS, rowItem);
}

function titled(title, remark, body) {
  const heading = element("h2", "", `${title} `, element("span", "note", remark));
  const section = element("section", "answer", heading, element("div", "card", body));
  section.dataset.title = title;
  return section;
}

// The text of a phrase, for search.
function wordsOf(phrase) {
  if (typeof phrase === "string") return phrase;
  if (typeof phrase === "number") return classes[phrase].name;
  return (Array.isArray(phrase) ? phrase : Object.values(phrase)).map(wordsOf).join("");
}
