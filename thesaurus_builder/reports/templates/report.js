"use strict";
const MOST_FOUND = 300;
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

// Filled when opened, so that a deep or looping hierarchy costs nothing.
function folder(className, title, members) {
  const details = make("details", { className }, make("summary", {}, title, make("span", { className: "mark" }, `${members.length}`)));
  details.addEventListener("toggle", () => members.forEach((one) => details.append(branch(one))), { once: true });
  return details;
}

function branch(entry) {
  const below = linked(entry, "NT");
  return below.length ? folder("", link(entry), below) : leaf(link(entry));
}

function hierarchy() {
  const grouped = new Set(data.groups.flatMap(([, members]) => members));
  const others = entries.filter((entry, number) => !grouped.has(number) && !linked(entry, "BT").length);
  const groups = data.groups.map(([name, members]) => folder("group", name, members.map((number) => entries[number])));
  return [...groups, ...others.map(branch)];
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
    make("span", { className: "mark" }, `unreviewed, ${Math.round(100 * confidence)}%`),
    make("p", { className: "why" }, evidence.map(([reason]) => reason).join(" ")),
    ...quoted.map(([, sentence, source]) => make("blockquote", {}, `${sentence} `, make("cite", {}, source))),
  ];
}

function showEntry() {
  const entry = entries.find(({ id }) => location.hash === `#=${encodeURIComponent(id)}`);
  if (!entry) return;
  const rows = entry.lines.flatMap(([tag, value, suggestion], place) => [
    make("dt", {}, entry.lines[place - 1]?.[0] === tag ? "" : make("abbr", { title: TAGS[tag] }, tag)),
    make("dd", {}, typeof value === "number" ? link(entries[value]) : value, reasons(suggestion)),
  ]);
  const [mark = "", ...why] = reasons(entry.suggestion);
  byId("entry").replaceChildren(make("h2", { style: "display: inline" }, entry.name), mark, ...why, make("dl", {}, rows));
  byId("entry").scrollTop = 0;
}

byId("search").addEventListener("input", showTerms);
byId("search").addEventListener("keydown", ({ key }) => key === "Enter" && byId("terms").querySelector("a")?.click());
byId("views").addEventListener("change", () => {
  byId("search").value = "";
  showTerms();
});
addEventListener("hashchange", showEntry);
showTerms();
showEntry();
