// The classes and their relations, from the data that index.py and details.py write.

async function unpacked(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

const packed = JSON.parse(byId("index").textContent);
const [index, explanations, { entrances, levels }] = await Promise.all(packed.map(unpacked));
const classes = index.classes.map(readClass);
const classNamed = new Map([
  ...classes.map((type) => [type.qualified, type]),
  ...classes.map((type) => [type.name, type]),
]);
const inverses = new Map();

function readClass([home, own, short, kind, line, outer, rank, reason], number) {
  const [prefix, folder, fileName] = index.homes[home];
  const [qualified, name] = [index.prefixes[prefix] + own, short || own];
  const place = { file: index.prefixes[folder] + fileName, line, address: anchor("class", name) };
  return { number, name, qualified, kind, component: outer, rank, reason, ...place };
}

const targetsOf = (relation, number) => index.targets[relation][number] ?? [];

function sourcesOf(relation, number) {
  if (!inverses.has(relation)) {
    const sources = {};
    for (const [source, targets] of Object.entries(index.targets[relation])) {
      for (const target of targets) (sources[target] ??= []).push(Number(source));
    }
    inverses.set(relation, sources);
  }
  return inverses.get(relation)[number] ?? [];
}

function classLink(number) {
  return linkTo(classes[number].address, classes[number].name);
}

function classList(numbers, shown) {
  return withMore(element("span"), numbers, shown, (number, at) => [at && ", ", classLink(number)]);
}

// The lists that `Html.names` writes.
const numbersIn = (list) => list.dataset.classes.split(" ").filter(Boolean).map(Number);
const listsWith = (number, within) => all(`[data-classes~="${number}"]`, within);

function completeLists(within, shown) {
  for (const list of all("[data-classes]", within)) fill(list, classList(numbersIn(list), shown));
}
