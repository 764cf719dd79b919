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

// Its folder shows as a tooltip, and on paper.
function placeOf(file, line) {
  if (!file) return undefined;
  const name = file.slice(file.lastIndexOf("/") + 1) + (line ? `:${line}` : "");
  const folder = element("span", "folder", file.slice(0, file.lastIndexOf("/") + 1));
  return Object.assign(element("small", "", folder, name), { title: file });
}

function rowItem([phrase, line, file, below], ownFile) {
  const words = element("span", "words", said(phrase));
  const place = placeOf(details.files[file] ?? (file === -1 && ownFile), line);
  const rows = below && element("ul", "rows", below.map((each) => rowItem(each, ownFile)));
  return element("li", "", element("div", "row", words, place), rows);
}

function blockNodes(block, ownFile) {
  if ("line" in block) return element("p", "", said(block.line));
  if ("title" in block) {
    return titled(block.title, said(block.note), block.blocks.map((b) => blockNodes(b, ownFile)));
  }
  const item = (each) => rowItem(each, ownFile);
  return block.rows.length && withMore(element("ul", "rows"), block.rows, ROWS, item);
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
