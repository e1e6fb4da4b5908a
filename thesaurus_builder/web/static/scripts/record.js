// The whole record of a concept: kinds of BT, labels and notes in any language, its notation,
// groups and mappings.

import { decide, submit } from "./actions.js";
import { get, session } from "./api.js";
import { busy } from "./busy.js";
import { ask, textInput } from "./dialogs.js";
import { button, field, fill, h, select } from "./dom.js";
import { NOTE_KINDS, renameGroup } from "./edits.js";
import { conceptLink } from "./evidence.js";
import { addMapping, choice, MAPPINGS } from "./mappings.js";
import { checkbox } from "./parts.js";

const KINDS = { "": "Plain", generic: "Kind of", partitive: "Part of", instance: "Instance of" };
const TAGS = { "": "BT", generic: "BTG", partitive: "BTP", instance: "BTI" };
const ROLES = { prefLabel: "Preferred", altLabel: "UF", hiddenLabel: "Hidden" };
const ROLE_CHOICES = {
  prefLabel: "Preferred label in that language",
  altLabel: "UF: a non-preferred term",
  hiddenLabel: "Hidden label: found by searches, never shown",
};
const required = { required: true };
let lastLanguage; // A translator gives the same one again and again.

const languageField = (value = lastLanguage ?? session.status.language) =>
  field("Language, such as de or pt-BR", textInput("language", { value }));

function offering(name, offers, properties) {
  const options = offers.map(({ label }) => h("option", { value: label }));
  const list = h("datalist", { id: `offers-${name}` }, options);
  return [textInput(name, { list: list.id, ...required, ...properties }), list];
}

function writeLabel(concept, old) {
  const translating = (lastLanguage ?? session.status.language) !== session.status.language;
  const role = select(
    { name: "role" },
    ROLE_CHOICES,
    old?.role ?? (translating ? "prefLabel" : "altLabel"),
  );
  const content = [
    field("Label", textInput("text", { value: old?.text, ...required })),
    languageField(old?.language),
    field("Role", role),
  ];
  ask({ title: old ? "Edit the label" : "Add a label", content }, async (values) => {
    await submit("write-label", {
      concept,
      old: old?.text,
      old_language: old?.language,
      ...values,
    });
    lastLanguage = values.language;
  });
}

function writeNote(concept, old) {
  const content = [
    field("Text", h("textarea", { name: "text", rows: 5, ...required }, old?.text)),
    field("Kind", select({ name: "kind" }, NOTE_KINDS, old?.kind)),
    languageField(old?.language),
  ];
  ask({ title: old ? "Edit the note" : "Add a note", content }, async (values) => {
    await submit("write-note", { concept, key: old?.key, ...values });
    lastLanguage = values.language;
  });
}

function writeNotations(concept, notations) {
  const boxes = notations.length ? notations : [""];
  const content = boxes.map((value) => field("Notation", textInput("notation", { value })));
  const about = "A code such as 4.2.1, which no other concept has. Leave it empty to remove it.";
  ask({ title: "Notation", about, content }, (_, form) =>
    submit("set-notation", { concept, notations: new FormData(form).getAll("notation") }),
  );
}

function joinGroup(concept, groups, above) {
  const title = above ? `Put it under a node label of “${above.label}”` : "Add it to a collection";
  const about = above
    ? "A node label sorts siblings, as “by source animal” does kinds of milk."
    : "A collection gathers concepts from anywhere in the tree.";
  const content = field("Name, new or not", offering("group", groups));
  ask({ title, about, content, action: "Add" }, ({ group }) =>
    submit("group", { group, concepts: [concept], under: above?.id }),
  );
}

function sortNarrower(concept, { label, narrower, arrays }) {
  const box = (below) => checkbox(below.label, { name: "member", value: below.id });
  const content = [
    field("Node label, such as “by source animal”", offering("group", arrays)),
    h("fieldset.members", h("legend", "Narrower terms to put under it"), narrower.map(box)),
  ];
  ask({ title: `Sort the narrower terms of “${label}”`, content }, ({ group }, form) => {
    const concepts = new FormData(form).getAll("member");
    if (!concepts.length) throw new Error("Tick the terms that go under it.");
    return submit("group", { group, concepts, under: concept });
  });
}

const control = (text, what, run) =>
  button(text, run, { "aria-label": `${text}: ${what}`, "data-place": `${text} ${what}` });
const row = (name, text, ...controls) =>
  h("li", h("span.tag", name), h("span.grow.lines-kept", text), h("span.controls", controls));
const inLanguage = ({ text, language }) => [text, language && h("small.quiet", ` ${language}`)];

function part(title, rows, ...adders) {
  const add = ([text, run]) => button(text, run, { kind: "small", "data-place": text });
  const lines = rows.flat(Infinity);
  return h(
    "section",
    h("header", h("h3", title), h("div.buttons", adders.filter(Boolean).map(add))),
    lines.length > 0 && h("ul", lines),
  );
}

function hierarchy(concept, record) {
  const leave = (group) => () => decide("ungroup", { group: group.id, concepts: [concept] });
  const broader = record.broader.map((above) => [
    h(
      "li",
      h("span.tag.bt", TAGS[above.kind]),
      h("span.grow", conceptLink(above.id, above.label)),
      choice(above.label, KINDS, above.kind, (kind) =>
        decide("set-kind", { concept, broader: above.id, kind }),
      ),
      h(
        "span.controls",
        control("Node label…", above.label, () => joinGroup(concept, above.arrays, above)),
      ),
    ),
    above.arrays
      .filter((array) => array.has_it)
      .map((array) =>
        row("Under", `<${array.label}>`, control("Take out", array.label, leave(array))),
      ),
  ]);
  const arrays = record.arrays.map((array) => groupRow("Sorts", `<${array.label}>`, array));
  const sorting = ["Sort its narrower terms", () => sortNarrower(concept, record)];
  return (
    broader.length + record.narrower.length > 0 &&
    part("Hierarchy", [broader, arrays], record.narrower.length > 0 && sorting)
  );
}

const groupRow = (name, text, group, ...controls) =>
  row(
    name,
    [text, h("small.quiet", ` ${group.size}`)],
    controls,
    control("Rename", group.label, () => renameGroup(group)),
    control("Dissolve", group.label, () => decide("ungroup", { group: group.id })),
  );

function parts(concept, record) {
  const label = (old) =>
    row(
      ROLES[old.role],
      inLanguage(old),
      control("Edit", `label ${old.text}`, () => writeLabel(concept, old)),
      control("Remove", `label ${old.text}`, () => decide("remove-label", { concept, ...old })),
    );
  const note = (old) =>
    row(
      NOTE_KINDS[old.kind],
      inLanguage(old),
      control("Edit", `note ${old.text}`, () => writeNote(concept, old)),
      control("Remove", `note ${old.text}`, () =>
        decide("answer", { key: old.key, answer: "reject" }),
      ),
    );
  const collection = (group) => {
    const leave = () => decide("ungroup", { group: group.id, concepts: [concept] });
    return groupRow("In", group.label, group, control("Take out", group.label, leave));
  };
  const mapping = (old) =>
    row(
      MAPPINGS[old.kind],
      [old.label && `${old.label} `, h("code.quiet", old.iri)],
      control("Change", old.iri, () => addMapping(concept, old)),
      control("Remove", old.iri, () => decide("remove-mapping", { concept, target: old.iri })),
    );
  const { notations, collections } = record;
  return [
    hierarchy(concept, record),
    part("Labels", record.labels.map(label), [
      "Add a label or translation",
      () => writeLabel(concept),
    ]),
    part("Notes", record.notes.map(note), ["Add a note in any language", () => writeNote(concept)]),
    part(
      "Notation",
      notations.map((text) => h("li", h("code", text))),
      [
        notations.length ? "Edit the notation" : "Give it a notation",
        () => writeNotations(concept, notations),
      ],
    ),
    part("Collections", collections.filter((group) => group.has_it).map(collection), [
      "Add to a collection",
      () => joinGroup(concept, collections),
    ]),
    part("Mappings", record.mappings.map(mapping), ["Add a mapping", () => addMapping(concept)]),
  ];
}

let shown = {};

/**
 * Its decisions draw the screen again, which asks for this anew. For the same concept that is the
 * same element, so that nothing jumps and a keyboard user keeps their place.
 */
export function recordPanel(concept) {
  if (shown.concept !== concept) shown = { concept, element: h("div.record") };
  const { element } = shown;
  const place = element.contains(document.activeElement) && document.activeElement.dataset.place;
  const turn = (shown.turn = {});
  busy(async () => {
    const record = await get("record", { concept });
    if (shown.turn !== turn) return;
    const now = element.contains(document.activeElement) && document.activeElement.dataset.place;
    fill(element, record && parts(concept, record));
    const wanted = document.querySelector("dialog[open]") ? null : now || place;
    const stops = [...element.querySelectorAll("button")];
    if (wanted) (stops.find((stop) => stop.dataset.place === wanted) ?? stops[0])?.focus();
  }).catch((error) => fill(element, h("p.problem", error.message)));
  return element;
}
