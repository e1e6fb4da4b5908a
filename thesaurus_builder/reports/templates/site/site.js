/* global TERMS, FRAGMENTS */
"use strict";

const MOST_RESULTS = 200;

function folded(text) {
  const letters = text.toLowerCase().normalize("NFKD").replace(/[\u0300-\u036f'’]/g, "");
  return letters.replaceAll("ß", "ss").replace(/[\s\p{Pd},()]+/gu, " ").trim();
}

// 0 for the label itself, 1 for its beginning, 2 for beginnings of its words, 3 for any parts.
function closeness(label, query, words) {
  if (!words.every((word) => label.includes(word))) return Infinity;
  if (label.startsWith(query)) return label === query ? 0 : 1;
  return words.every((word) => ` ${label}`.includes(` ${word}`)) ? 2 : 3;
}

function find(concepts, query) {
  const words = query.split(" ");
  const found = [];
  for (const concept of concepts) {
    const ranks = concept.keys.map((key, n) => closeness(key, query, words) + (n ? 0.5 : 0));
    const rank = ranks.reduce((one, other) => Math.min(one, other));
    if (rank < Infinity) found.push({ ...concept, rank, via: concept.others[ranks.indexOf(rank) - 1] });
  }
  return found.sort(
    (a, b) => a.deprecated - b.deprecated || a.rank - b.rank || a.name.localeCompare(b.name),
  );
}

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/** One of the page's own phrases, in its language, with a value for each {}. */
function say(name, ...values) {
  return document.getElementById("count").dataset[name].replaceAll("{}", () => values.shift());
}

function result({ name, page, deprecated, via }) {
  const item = element("li");
  const quiet = (textContent) => element("span", { className: "quiet", textContent });
  if (via) item.append(element("i", { textContent: via }), quiet(` ${say("use")} `));
  item.append(element("a", { href: page, textContent: name }));
  if (deprecated) item.append(quiet(` (${say("deprecated")})`));
  return item;
}

function startSearch() {
  const concepts = TERMS.map(([name, page, deprecated, others, hidden]) => (
    { name, page, deprecated, others, keys: [name, ...others, ...hidden].map(folded) }
  ));
  const box = document.querySelector("input[name=q]");
  const show = () => {
    const query = folded(box.value);
    const found = query ? find(concepts, query) : [];
    const shown = found.length > MOST_RESULTS ? ` ${say("shown", MOST_RESULTS)}` : "";
    document.getElementById("results").replaceChildren(...found.slice(0, MOST_RESULTS).map(result));
    document.getElementById("count").textContent = query
      ? say("found", box.value.trim(), found.length) + shown
      : say("hint");
  };
  box.value = new URLSearchParams(location.search).get("q") ?? "";
  box.addEventListener("input", show);
  box.focus();
  show();
}

function followFragment() {
  const name = location.hash.slice(1);
  const page = FRAGMENTS.get(name) ?? FRAGMENTS.get(decodeURI(name));
  if (page) location.replace(page);
}

if (document.getElementById("results")) {
  startSearch();
} else {
  followFragment();
  addEventListener("hashchange", followFragment);
}
