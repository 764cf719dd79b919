// Shows one view at a time, as the address says, and keeps the place in each for going back.

const PAUSE = 100; // milliseconds; browsers limit how often the history may be changed
const query = byId("query");
const pageTitle = document.title;
const aliases = new Map(all("[data-alias]").map((card) => [card.dataset.alias, card]));
const madeViews = new Map(); // kept, so that going back finds one as it was left
let shownAddress, pausing;

// The address

function readAddress() {
  const [kind, ...rest] = (location.hash.slice(1) || "overview").split("/");
  const raw = rest.join("/");
  try {
    return [kind, decodeURIComponent(raw), raw];
  } catch {
    return [kind, raw, raw]; // a link that was cut short
  }
}

function made(view, address, make) {
  if (!madeViews.has(address)) madeViews.set(address, make());
  return fill(byId(view), madeViews.get(address));
}

const typeNamed = (name) => classNamed.get(name) ?? classNamed.get(dotted(name));

// The view that an address stands for, or the element in a view.
function targetOf(kind, name, raw) {
  const address = location.hash.includes("/") ? anchor(kind, name) : kind;
  const target = byId(address) ?? aliases.get(address);
  const [, owner, method] = (kind === "method" && /^(.*)#(.*)$/s.exec(name)) || [];
  const type = kind === "class" ? typeNamed(name) : typeNamed(owner ?? "");
  if (type && (!method || methodsOf(type).includes(method))) {
    const view = made("class", type.address, () => classView(type));
    return method ? methodRow(view, type, method) : view;
  }
  const entrance = kind === "calls" && entranceNamed.get(name);
  if (entrance) return made("item", entrance.address, () => callsView(entrance));
  if (kind === "search") {
    if (document.activeElement === query) return fill(byId("search"), searchView(name));
    return made("search", address, () => searchView(name));
  }
  if (filter && (kind === "patterns" || (kind === "pattern" && target))) {
    setFilter(new URLSearchParams(kind === "pattern" ? { pattern: name } : raw));
    return byId("patterns");
  }
  if (target?.matches("article")) return made("item", target.id, () => itemView(target));
  if (target?.matches(".terms > *, .view:not(.made)")) return target;
  return fill(byId("absent"), absentView(kind, name));
}

function show() {
  const [kind, name, raw] = readAddress();
  const target = targetOf(kind, name, raw);
  const view = target.closest(".view");
  for (const other of all(".view")) other.hidden = other !== view;
  const list = view.querySelector(".trail a")?.hash ?? `#${view.id}`;
  for (const tab of all("nav a")) tab.ariaCurrent = tab.hash === list ? "page" : null;
  for (const marked of all(".current")) marked.classList.remove("current");
  const subject = view.querySelector("h1").textContent;
  document.title = view.id === "overview" ? pageTitle : `${subject} · ${pageTitle}`;
  query.value = view.id === "search" ? name : "";
  if (target !== view) target.classList.add("current");
  shownAddress = location.hash;
  fit(view);
  if (history.state?.scroll !== undefined) scrollTo(0, history.state.scroll);
  else if (target === view) scrollTo(0, 0);
  else target.scrollIntoView({ block: "center" });
  return view;
}

// Going back

const linksTo = (href) => all("a", document.body).filter((link) => isShownLink(link, href));
const isShownLink = (link, href) => link.getAttribute("href") === href && link.checkVisibility();

function rememberPlace(focused) {
  const href = focused?.closest("a")?.getAttribute("href");
  const link = href && [href, linksTo(href).indexOf(focused.closest("a"))];
  history.replaceState({ ...history.state, scroll: scrollY, link }, "");
}

// For a reload, and for Forward. While the address is another view's, it is not that one's place.
function onScroll() {
  clearTimeout(pausing);
  pausing = setTimeout(() => {
    if (location.hash !== shownAddress) return;
    history.replaceState({ ...history.state, scroll: scrollY }, "");
  }, PAUSE);
}

// The keyboard goes on from the link that led away, or else from the top of the view.
function onNavigation() {
  const view = show();
  const [href, position] = history.state?.link ?? [];
  const start = view.id === "search" ? query : view;
  (linksTo(href)[position] ?? start).focus({ preventScroll: true });
}

function onClick({ target }) {
  const link = target.closest("a");
  if (!link) return;
  const listing = link.getAttribute("href") === location.hash && link.closest(".opened");
  // In an opened card, a drawing's "+5 more" leads to the list of all.
  if (listing) setTimeout(() => listing.querySelector(".listing")?.scrollIntoView());
  else rememberPlace(link);
}

// Search and the keyboard

function onTyping() {
  const address = `#${anchor("search", query.value)}`;
  if (byId("search").hidden) history.pushState({ typed: true }, "", address);
  else history.replaceState({ typed: history.state?.typed }, "", address);
  madeViews.delete(address.slice(1));
  show();
}

function leaveSearch() {
  if (history.state?.typed) history.back();
  else location.hash = "overview";
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest?.("form")) return;
  const stops = byId("search").hidden ? [query] : [query, ...all("#search .results a")];
  const at = stops.indexOf(document.activeElement);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "/" && at !== 0) query.focus({ preventScroll: true });
  else if (step && at >= 0) stops[at + step]?.focus();
  else if (event.key === "Enter" && at === 0) stops[1]?.click();
  else if (event.key === "Escape" && !byId("search").hidden) leaveSearch();
  else return;
  event.preventDefault();
}

history.scrollRestoration = "manual"; // the browser would restore it before the view has changed
addEventListener("hashchange", onNavigation);
addEventListener("click", onClick);
addEventListener("scroll", onScroll);
addEventListener("keydown", onKey);
addEventListener("toggle", ({ target }) => target.open && completeLists(target, Infinity), true);
query.addEventListener("input", onTyping);
query.addEventListener("focus", ({ relatedTarget }) => {
  if (byId("search").hidden) rememberPlace(relatedTarget);
  query.select();
});
all("a.term").forEach(addMeaning);
show();
document.body.classList.add("ready");
