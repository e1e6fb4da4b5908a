// What the thesaurus covers of the documents, and what is left over on either side.

import { attempt, decide } from "../actions.js";
import { latest } from "../api.js";
import { button, counted, fill, h, markChosen, number, refill, section } from "../dom.js";
import { conceptLink, sentences } from "../evidence.js";
import { download } from "../files.js";
import { searchAddress, whileTagging } from "../hits.js";
import { figures, fold, heading } from "../parts.js";

function tile({ concept, label, documents, narrower, ...place }, hue) {
  const isOuter = hue !== undefined;
  const name = [label, " ", h("small", number(documents))];
  const title = `${label}: ${counted(documents, "document")}`;
  const element = h(
    "div.tile",
    concept
      ? h("a", { href: searchAddress(concept), title, tabindex: isOuter ? null : -1 }, name)
      : h("span", { title }, name),
    isOuter &&
      narrower.length > 0 &&
      h(
        "div",
        narrower.map((one) => tile(one)),
      ),
  );
  for (const side of ["left", "top", "width", "height"]) element.style[side] = `${place[side]}%`;
  if (isOuter) element.style.setProperty("--hue", hue);
  return element;
}

function branchPanel({ tiles, branches }) {
  const rows = branches.rows.map(({ concept, label, documents }) => [
    concept ? h("a", { href: searchAddress(concept) }, label) : label,
    documents,
  ]);
  return section(
    "Documents per branch",
    tiles.length > 0 &&
      h(
        "div.treemap",
        tiles.map((one, n) => tile(one, (210 + 137 * n) % 360)),
      ),
    fold("Every branch", { ...branches, rows }, { header: ["Branch", "Documents"] }),
  );
}

function leftOver({ unused, too_common, uncovered }) {
  const listed = (title, list, about, header, cells) =>
    fold(title, { ...list, rows: list.rows.map(cells) }, { about, header }) ??
    h("p.quiet", `${title}: none.`);
  const link = (row) => conceptLink(row.concept, row.label);
  return section(
    "Left over",
    listed(
      "Documents that nothing covers",
      uncovered,
      "They mention no concept, or only in passing.",
      ["Document", "Begins", "Words"],
      (row) => [row.document, row.opening, row.words],
    ),
    listed(
      "Concepts so common that they might be split",
      too_common,
      "A search for one of these finds too much.",
      ["Concept", "Tagged", "Mentioned in", "Narrower phrases"],
      (row) => [link(row), row.tagged, row.mentioned, row.ideas.join(", ")],
    ),
    listed(
      "Concepts never used",
      unused,
      "No document mentions them, or anything under them.",
      ["Concept", "Under"],
      (row) => [link(row), row.broader],
    ),
  );
}

/** The list of phrases, and beside it the chosen one with its sentences and its likeliest place. */
function lackingPanel(onAdding) {
  const getPhrase = latest();
  const list = h("ul.rows", { role: "listbox", tabindex: 0, "aria-label": "Phrases" });
  const detail = h("div.stack");
  let [rows, chosen] = [[], 0];

  async function choose(index, reveal = true) {
    chosen = Math.max(0, Math.min(index, rows.length - 1));
    const screen = document.getElementById("screen");
    const top = screen.scrollTop;
    markChosen(list, chosen);
    if (!reveal) screen.scrollTop = top;
    if (!rows.length) return fill(detail, h("p.quiet", "The thesaurus lacks no frequent phrase."));
    const text = rows[chosen].phrase;
    const found = await getPhrase("tagging/phrase", { text });
    if (!found) return;
    const add = (other) => () => decide("add-concept", { text, other }, onAdding);
    const { place } = found;
    refill(
      detail,
      h("h2", text),
      h(
        "div.buttons",
        place && button(`Add under “${place.label}”`, add(place.label), { key: "a", kind: "yes" }),
        button("Add unplaced", add(""), { key: place ? "u" : "a" }),
      ),
      sentences(found.sentences),
    );
  }

  function show(lacking) {
    rows = lacking;
    const row = ({ phrase, frequency, documents }, n) =>
      h(
        "li",
        { id: `lacking-${n}`, role: "option", onclick: () => attempt(() => choose(n)) },
        h("span.text", phrase),
        h("small", `${number(frequency)} in ${counted(documents, "document")}`),
      );
    fill(list, rows.map(row)).hidden = !rows.length;
    return choose(chosen, false);
  }

  const element = section(
    "Frequent phrases that the thesaurus lacks",
    h("div.lacking", list, detail),
  );
  return { element, show, move: (step) => attempt(() => choose(chosen + step)) };
}

function open() {
  const getCoverage = latest();
  let hasAdded = false; // so that the next phrase need not wait for every document to be tagged
  const lacking = lackingPanel(() => (hasAdded = true));
  const [state, top, bottom, stale] = [
    h("p.quiet"),
    h("div.stack"),
    h("div.stack"),
    h("div.stack"),
  ];
  const body = h("div.stack", { hidden: true }, top, lacking.element, bottom, stale);

  async function refresh() {
    const values = { as_it_was: hasAdded };
    hasAdded = false;
    const found = await whileTagging(state, () => getCoverage("tagging/coverage", values));
    if (!found) return;
    const { documents, concepts, uncovered, unused, too_common } = found;
    body.hidden = false;
    fill(
      top,
      figures([
        [documents - uncovered.count, `of ${counted(documents, "document")} covered`],
        [concepts - unused.count, `of ${counted(concepts, "concept")} used`],
        [too_common.count, "might be split"],
      ]),
      branchPanel(found),
    );
    fill(bottom, leftOver(found));
    const again = button("Tag again", () => attempt(refresh), { key: "t", kind: "small" });
    fill(
      stale,
      found.is_stale && h("p.banner", "These figures are from before your additions. ", again),
    );
    await lacking.show(found.lacking.rows);
  }

  const tags = (label, format) => button(label, () => download("tagging/tags", { format }));
  const downloads = h(
    "div.buttons",
    button("Page for a client", () => download("tagging/coverage-page"), {
      key: "p",
      kind: "primary",
    }),
    h("span.quiet", "Tags as"),
    [
      tags("Excel", "xlsx"),
      tags("CSV", "csv"),
      tags("JSON Lines", "jsonl"),
      tags("RDF", "turtle"),
      tags("Annif corpus", "annif"),
    ],
    state,
  );
  const about =
    "Each document is tagged with up to five concepts that it mentions and is mainly about.";
  const element = h("div.page", heading("Coverage", about), downloads, body);
  return { element, refresh, move: lacking.move, undoes: true };
}

export default { name: "coverage", title: "Coverage", key: "Y", group: "Try out", open };
