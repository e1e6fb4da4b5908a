// Mappings to another vocabulary: the list in which matches are confirmed, and the dialog for more.

import { decide, submit } from "./actions.js";
import { get } from "./api.js";
import { ask, completingInput, termInput, textInput } from "./dialogs.js";
import { button, counted, field, h, number, refill, section, select } from "./dom.js";
import { conceptLink } from "./evidence.js";
import { checkbox } from "./parts.js";

export const MAPPINGS = {
  exactMatch: "Exact",
  closeMatch: "Close",
  broadMatch: "Broader",
  narrowMatch: "Narrower",
  relatedMatch: "Related",
};
const MEANINGS = {
  exactMatch: "Exact: they are the same concept",
  closeMatch: "Close: alike enough for some uses",
  broadMatch: "Broader: theirs is broader than ours",
  narrowMatch: "Narrower: theirs is narrower than ours",
  relatedMatch: "Related: they are associated",
};
const PAGE = 25;

/** Buttons of which one is pressed. Unlike a drop-down, passing over one decides nothing. */
export function choice(name, options, chosen, choose, titles = {}) {
  const one = ([value, text]) =>
    button(text, () => choose(value), {
      "aria-pressed": value === chosen,
      "aria-label": `${text}: ${name}`,
      "data-place": `${value} ${name}`,
      title: titles[value],
    });
  return h("span.choice", { role: "group", "aria-label": name }, Object.entries(options).map(one));
}

async function theirTerms(text) {
  const hits = await get("mappings/terms", { text });
  return hits.map(({ label, iri }) =>
    hits.filter((hit) => hit.label === label).length > 1
      ? h("option", { value: iri }, label)
      : h("option", { value: label }),
  );
}

/** Without a `concept`, it asks for one. */
export function addMapping(concept, old = {}) {
  const content = [
    !concept && field("Our term", termInput("term", { required: true })),
    old.iri
      ? h("input", { type: "hidden", name: "target", value: old.iri })
      : field(
          "A term of the reference, or any IRI",
          completingInput("target", { required: true }, theirTerms),
        ),
    field("Mapping", select({ name: "kind" }, MEANINGS, old.kind)),
  ];
  const title = old.iri ? "Change the mapping" : "Add a mapping";
  ask({ title, about: old.iri, content }, (values) =>
    submit("add-mapping", { concept, ...values }),
  );
}

/** A row stays in its place once it is answered, so that the list does not move under the hand. */
export function mappingList(onAnswer) {
  const element = h("div.stack");
  const list = h("div.stack");
  const wanted = textInput("wanted", { type: "search", oninput: filter });
  const onlyOpen = checkbox("Only those not yet answered", { onchange: filter });
  const keyOf = (row) => `${row.concept} ${row.theirs.iri}`;
  const pairOf = (row) => [row.concept, row.theirs.iri];
  let [all, rows, answers, shown] = [[], [], new Map(), PAGE];
  let loaded;

  function filter() {
    const text = wanted.value.trim().toLowerCase();
    rows = all
      .filter((row) => `${row.label}\n${row.theirs.label}`.toLowerCase().includes(text))
      .filter((row) => !(onlyOpen.firstChild.checked && answers.has(keyOf(row))));
    shown = PAGE;
    draw();
  }

  function answer(pairs, given) {
    onAnswer();
    decide("answer-matches", { pairs, answer: given });
  }

  function line(row) {
    const { theirs } = row;
    const chosen = answers.get(keyOf(row));
    const under = (terms) => terms.length > 0 && h("small.quiet", `BT ${terms.join("; ")}`);
    const choose = (given) => answer([pairOf(row)], given === chosen ? "unsure" : given);
    return h(
      "li",
      h("div", conceptLink(row.concept, row.label), under(row.broader)),
      h(
        "div",
        h("strong", { title: theirs.iri }, theirs.label),
        under(theirs.broader.length ? theirs.broader : theirs.categories),
        theirs.alternatives.length > 0 &&
          h("small.quiet.their-note", `UF ${theirs.alternatives.join("; ")}`),
        theirs.notes.map((note) => h("small.quiet.their-note", { title: note }, note)),
        row.doubt && h("small.caution", row.doubt),
      ),
      choice(
        `${row.label} to ${theirs.label}`,
        { ...MAPPINGS, none: "None" },
        chosen,
        choose,
        MEANINGS,
      ),
    );
  }

  function draw() {
    const visible = rows.slice(0, shown);
    const plain = visible.filter((row) => !row.doubt && !answers.has(keyOf(row)));
    const left = all.filter((row) => !answers.has(keyOf(row))).length;
    const more = () => {
      shown += PAGE;
      draw();
    };
    refill(
      list,
      h("p", `${number(all.length - left)} of ${number(all.length)} answered.`),
      h("ul.mappings", visible.map(line)),
      h(
        "div.buttons",
        plain.length > 1 &&
          button(`Confirm the other ${counted(plain.length, "row")} not in doubt as exact`, () =>
            answer(plain.map(pairOf), "exactMatch"),
          ),
        rows.length > shown && button("Show more", more),
        button("Map another term…", () => addMapping()),
      ),
    );
  }

  async function load() {
    const found = await get("mappings");
    all = found?.rows ?? [];
    filter();
    const about =
      "The same term can mean different things, so only what you confirm is exported. " +
      "Broader means that their concept is. Press an answer again to take it back.";
    refill(
      element,
      found &&
        section(
          `Mappings to ${found.title || "the reference"}`,
          h("p.quiet", about),
          h("div.buttons.mapping-filters", field("Find", wanted), onlyOpen),
          list,
        ),
    );
  }

  /** The rows are matched again only if `version` is new, or if a mapping has no row yet. */
  async function refresh(version) {
    const before = answers;
    const given = await get("mappings/answers");
    answers = new Map(given.map(([concept, iri, kind]) => [`${concept} ${iri}`, kind]));
    const listed = new Set(all.map(keyOf));
    const lacksRow = [...answers.keys()].some((key) => !before.has(key) && !listed.has(key));
    if (version === loaded && !lacksRow) return draw();
    loaded = version;
    await load();
  }

  return { element, refresh };
}
