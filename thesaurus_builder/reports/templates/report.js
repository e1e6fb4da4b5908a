"use strict";
const [MOST_FOUND, MOST_TOPS, MOST_SHOWN] = [300, 24, 5];
const TAGS = {
  DEF: "Definition", SN: "Scope note", NOTE: "Note", UF: "Used for",
  BT: "Broader term", NT: "Narrower term", RT: "Related term",
};
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const entries = data.entries.map(([id, name, suggestion, lines]) => ({ id, name, suggestion, lines }));
const values = (entry, wanted) => entry.lines.filter(([tag]) => tag === wanted).map((line) => line[1]);
const linked = (entry, tag) => values(entry, tag).map((number) => entries[number]).filter(Boolean);
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[\s-]+/g, " ").toLowerCase();

// Children are nodes or text, never markup.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) element.append(child);
  return element;
}

const link = (entry) => make("a", { href: `#=${encodeURIComponent(entry.id)}` }, entry.name);
const leaf = (...children) => make("div", { className: "leaf" }, ...children);

const numbered = (numbers) => numbers.map((number) => entries[number]);
const mark = (text) => make("span", { className: "mark" }, `${text}`);

// Filled when opened, so that a deep or looping hierarchy is never drawn whole.
function folder(className, title, members, count = members.length) {
  const details = make("details", { className }, make("summary", {}, title, mark(count)));
  let filled = false;
  details.fill = () => {
    if (!filled) members.forEach((one) => details.append(branch(one)));
    filled = true;
  };
  details.addEventListener("toggle", details.fill);
  return details;
}

function countDescendants(entry) {
  const found = new Set([entry]);
  for (const one of found) linked(one, "NT").forEach((narrower) => found.add(narrower));
  return found.size - 1;
}

function branch(entry) {
  const below = linked(entry, "NT");
  const node = below.length ? folder("", link(entry), below, countDescendants(entry)) : leaf(link(entry));
  return Object.assign(node, { entry });
}

function hierarchy() {
  const tops = numbered(data.headings).map(branch);
  tops.forEach((top) => top.classList.add("top"));
  const unplaced = numbered(data.unplaced);
  const loose = tops.length && unplaced.length ? [folder("group unplaced", "Unplaced", unplaced)] : unplaced.map(branch);
  return [...tops, ...loose, ...data.groups.map(([name, members]) => folder("group", name, numbered(members)))];
}

// Each top concept with those of its narrower terms that are surest and have most below them.
function overview() {
  const size = (entry) => values(entry, "NT").length;
  const merit = ([, number, suggestion]) => (data.suggestions[suggestion]?.[0] ?? 1) + Math.min(size(entries[number]), 3) / 10;
  const tops = numbered(data.headings).sort((one, other) => size(other) - size(one)).slice(0, MOST_TOPS);
  return numbered(data.headings).filter((top) => tops.includes(top)).map((top) => {
    const below = top.lines.filter(([tag, number]) => tag === "NT" && entries[number]);
    const main = below.sort((one, other) => merit(other) - merit(one)).slice(0, MOST_SHOWN).map((line) => entries[line[1]]);
    const links = main.flatMap((entry, place) => [place ? ", " : "", link(entry)]);
    return make("p", {}, make("b", {}, link(top)), links, size(top) > MOST_SHOWN ? ", …" : "");
  });
}

// From the top down to the entry, by the first broader term at each step.
function pathTo(entry) {
  const path = [entry];
  for (let above; (above = linked(path[0], "BT").find((one) => !path.includes(one))); ) path.unshift(above);
  return path;
}

function reveal(path) {
  byId("terms").querySelector("[aria-current]")?.removeAttribute("aria-current");
  const root = byId("terms").firstChild;
  const unplaced = root.querySelector(".unplaced");
  let node = unplaced && numbered(data.unplaced).includes(path[0]) ? unplaced : root;
  for (const entry of path) {
    node.fill?.();
    node.open = true;
    node = [...node.children].find((child) => child.entry === entry);
    if (!node) return;
  }
  node.fill?.();
  node.open = true;
  node.querySelector("a").setAttribute("aria-current", "true");
  node.querySelector("a").scrollIntoView({ block: "nearest" });
}

function search(words) {
  const matches = (text) => words.every((word) => plain(text).includes(word));
  const found = entries.flatMap((entry) =>
    [entry.name, ...values(entry, "UF")].filter(matches).slice(0, 1).map((text) => [text, entry]));
  found.sort(([one], [other]) => one.length - other.length);
  const rows = found.slice(0, MOST_FOUND).map(([text, entry]) => leaf(text === entry.name ? "" : `${text} USE `, link(entry)));
  const more = found.length > MOST_FOUND ? [leaf(`…and ${found.length - MOST_FOUND} more.`)] : [];
  return found.length ? [...rows, ...more] : [leaf("No term has these words.")];
}

function showTerms() {
  const words = plain(byId("search").value).split(" ").filter(Boolean);
  const browse = () => (byId("hierarchy").checked ? hierarchy() : entries.map((entry) => leaf(link(entry))));
  byId("terms").replaceChildren(make("div", {}, words.length ? search(words) : browse()));
}

function reasons(suggestion) {
  if (suggestion === null) return [];
  const [confidence, evidence] = data.suggestions[suggestion];
  const quoted = evidence.filter(([, sentence]) => sentence);
  return [
    mark(`unreviewed, ${Math.round(100 * confidence)}%`),
    make("p", { className: "why" }, evidence.map(([reason]) => reason).join(" ")),
    ...quoted.map(([, sentence, source]) => make("blockquote", {}, `${sentence} `, make("cite", {}, source))),
  ];
}

function showEntry() {
  const entry = entries.find(({ id }) => location.hash === `#=${encodeURIComponent(id)}`);
  if (!entry) return byId("entry").replaceChildren(...opening);
  const rows = entry.lines.flatMap(([tag, value, suggestion], place) => [
    make("dt", {}, entry.lines[place - 1]?.[0] === tag ? "" : make("abbr", { title: TAGS[tag] }, tag)),
    make("dd", {}, typeof value === "number" ? link(entries[value]) : value, reasons(suggestion)),
  ]);
  const [status = "", ...why] = reasons(entry.suggestion);
  const path = pathTo(entry);
  const above = make("p", { className: "path" }, make("a", { href: "#=" }, "Outline"), path.slice(0, -1).flatMap((one) => [" › ", link(one)]));
  byId("entry").replaceChildren(above, make("h2", { style: "display: inline" }, entry.name), status, ...why, make("dl", {}, rows));
  byId("entry").scrollTop = 0;
  reveal(path);
}

byId("overview").append(...overview());
const opening = [...byId("entry").children];
byId("search").addEventListener("input", showTerms);
byId("search").addEventListener("keydown", ({ key }) => key === "Enter" && byId("terms").querySelector("a")?.click());
byId("views").addEventListener("change", () => {
  byId("search").value = "";
  showTerms();
});
addEventListener("hashchange", showEntry);
showTerms();
showEntry();
