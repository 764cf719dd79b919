// Makes elements. The project's names enter the page as text nodes only.

const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const thousands = (number) => number.toLocaleString("en");

// The same text as `anchor` in figure.py gives.
function anchor(kind, name) {
  const code = (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;
  return `${kind}/${encodeURIComponent(name.toWellFormed()).replace(/[!'()*]/g, code)}`;
}

function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) parent.append(child);
  return parent;
}

function element(tag, style, ...children) {
  const made = document.createElement(tag);
  if (style) made.className = style;
  return fill(made, children);
}

function linkTo(address, ...children) {
  return Object.assign(element("a", "", children), { href: `#${address}` });
}

// A word of the glossary. The Tab key passes over it, on its way to the classes.
function term(name) {
  const link = linkTo(anchor("term", name), name);
  addMeaning(link);
  return Object.assign(link, { className: "term", tabIndex: -1 });
}

function addMeaning(link) {
  link.title = byId(link.hash.slice(1)).querySelector("dd").textContent;
}

const note = (...children) => element("p", "note", children);
const row = (heading, ...cells) => [element("dt", "", heading), element("dd", "", cells)];
const atLine = (file, line) => (line ? `${file}:${line}` : file);
const joined = (parts, separator) => parts.map((part, at) => [at && separator, part]);

// The first items in `holder`, and a button that adds the rest. `make` gives an item's nodes.
function withMore(holder, items, shown, make) {
  if (items.length <= shown) return [fill(holder, items.map(make))];
  const button = element("button", "more", `+${thousands(items.length - shown)} more`);
  button.addEventListener("click", () => {
    const before = all("a:not(.term)", holder).length;
    const rest = items.slice(shown).map((item, at) => make(item, shown + at));
    fill(holder, [...holder.childNodes], rest);
    button.remove();
    all("a:not(.term)", holder)[before]?.focus({ preventScroll: true });
  });
  return [fill(holder, items.slice(0, shown).map(make)), " ", button];
}

// A command that the page has ready. A name that a shell could misread is left for the user.
function command(kind, name) {
  const ready = [...byId("commands").content.children];
  const code = ready.find(({ className }) => className === kind)?.cloneNode(true);
  const word = /^\w[\w.-]*$/.test(name) ? name : /^\w[\w.#(), [\]-]*$/.test(name) && `'${name}'`;
  if (code && word) code.textContent = code.textContent.replace("NAME", word);
  return code;
}
