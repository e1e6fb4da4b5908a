// The dialogs that change a concept.

import { act, submit } from "./actions.js";
import { post, session } from "./api.js";
import { ask, termInput, textInput } from "./dialogs.js";
import { button, field, fill, h, select } from "./dom.js";
import { conceptAddress, tag } from "./evidence.js";
import { checkbox } from "./parts.js";

export const NOTE_KINDS = {
  scopeNote: "Scope note",
  definition: "Definition",
  note: "Note",
  example: "Example",
  historyNote: "History note",
  editorialNote: "Editorial note",
  changeNote: "Change note",
};
const RELATIONS = {
  BT: "BT: has the broader term",
  NT: "NT: has the narrower term",
  RT: "RT: is related to",
};

const required = { required: true };
const languageField = () =>
  field("Language", textInput("language", { value: session.status.language }));

export function rename({ id, label }) {
  const about = "In another language, this gives the concept its preferred label in that language.";
  const content = [
    field("Preferred label", textInput("text", { value: label, ...required })),
    languageField(),
    checkbox("Keep the old label as a UF", { name: "keep", checked: true }),
  ];
  ask({ title: `Rename “${label}”`, about, content }, ({ keep, ...values }) =>
    submit("rename", { concept: id, ...values, keep_old: Boolean(keep) }),
  );
}

export function qualify({ id, label }) {
  const about = "It follows the label in brackets. Leave it empty to remove one.";
  const value = label.match(/ \(([^()]*)\)$/)?.[1];
  ask(
    {
      title: `Qualify “${label}”`,
      about,
      content: field("Qualifier", textInput("text", { value })),
    },
    (values) => submit("qualify", { concept: id, ...values }),
  );
}

export function addLink({ id, label }) {
  const content = [
    field("Other term", termInput("other", required)),
    field(`“${label}”`, select({ name: "relation" }, RELATIONS)),
  ];
  ask({ title: "Add a link", content, action: "Add" }, (values) =>
    submit("add-link", { concept: id, ...values }),
  );
}

export function changeLink({ key, term, relation, other }) {
  const choices = {
    BT: `“${other}” is broader than “${term}”`,
    NT: `“${term}” is broader than “${other}”`,
    RT: "They are related",
    USE: `They mean the same: prefer “${other}”`,
    UF: `They mean the same: prefer “${term}”`,
  };
  const choice = ([value, text]) =>
    h(
      "label.check",
      h("input", {
        type: "radio",
        name: "relation",
        value,
        checked: value === relation,
        autofocus: value === relation,
      }),
      text,
    );
  ask(
    { title: "Change the link", content: Object.entries(choices).map(choice), action: "Change" },
    (values) => submit("change-link", { key, ...values }),
  );
}

export function addSynonym({ id, label }) {
  const content = [field("Non-preferred term", textInput("text", required)), languageField()];
  ask({ title: `Add a UF to “${label}”`, content, action: "Add" }, (values) =>
    submit("add-synonym", { concept: id, ...values }),
  );
}

export function writeNote({ id, label }, old = {}) {
  const text = h("textarea", { name: "text", rows: 5, ...required }, old.text);
  const content = [
    field("Text", text),
    field("Kind", select({ name: "kind" }, NOTE_KINDS, old.kind)),
  ];
  ask({ title: `${old.key ? "Edit a note of" : "Add a note to"} “${label}”`, content }, (values) =>
    submit("write-note", { concept: id, key: old.key, ...values }),
  );
}

export function addConcept(broader) {
  const content = [
    field("Preferred label", textInput("text", required)),
    field("Broader term, if any", termInput("other", { value: broader })),
  ];
  ask({ title: "Add a concept", content, action: "Add" }, async (values) => {
    location.hash = conceptAddress((await submit("add-concept", values)).concept);
  });
}

export function supplyTopConcepts() {
  const about =
    "One a line, with lower levels indented. Those that the thesaurus has already are moved. " +
    "The draft is then built again to fill them, and keeps all decisions.";
  const content = field("Top concepts", h("textarea", { name: "text", rows: 7, ...required }));
  ask({ title: "Supply top concepts", about, content }, async (values) => {
    await submit("top-concepts", values);
    act(() => post("build/start", {}));
  });
}

export function renameGroup({ id, label }) {
  const content = [
    field("Name", textInput("text", { value: label, ...required })),
    languageField(),
  ];
  const about = "In another language, this translates it.";
  ask({ title: `Rename “${label}”`, about, content }, (values) =>
    submit("rename-group", { group: id, ...values }),
  );
}

export function split({ id, label, preferred, lines: entry }) {
  const translations = preferred
    .filter(([text]) => text !== label)
    .map(([text, language]) => ({
      tag: language,
      text,
      key: JSON.stringify(["synonym", id, text, language]),
    }));
  const lines = [...translations, ...entry];
  const head = h("tr", h("td"));
  const rows = lines.map((line) =>
    h("tr", h("th", { scope: "row" }, tag(line.tag), " ", line.text)),
  );
  let senses = 0;

  function addSense() {
    const name = `Sense ${++senses}`;
    const qualifier = textInput("qualifier", { placeholder: "qualifier", required: senses <= 2 });
    head.append(h("th", field(name, qualifier)));
    rows.forEach((row, n) => {
      const box = { type: "checkbox", name: `sense-${senses}`, value: lines[n].key };
      row.append(
        h("td", h("input", { ...box, "aria-label": `${name}: ${lines[n].tag} ${lines[n].text}` })),
      );
    });
    if (senses > 2) qualifier.focus();
  }

  addSense();
  addSense();
  const about = `Each sense becomes a concept, such as “${label} (finance)”. Tick what it keeps; the rest is dropped.`;
  const content = [
    fill(h("table.shares"), head, rows),
    translations.length > 0 &&
      h(
        "p.quiet",
        "A translation that is ticked for no sense, or for several, is kept with each qualifier.",
      ),
    button("Add a sense", addSense, { kind: "small" }),
  ];
  ask(
    { title: `Split “${label}” into senses`, about, content, action: "Split", wide: true },
    (_, form) => {
      const data = new FormData(form);
      const all = data
        .getAll("qualifier")
        .map((qualifier, n) => ({ qualifier, parts: data.getAll(`sense-${n + 1}`) }));
      return submit("split", {
        concept: id,
        senses: all.filter((sense) => sense.qualifier || sense.parts.length),
      });
    },
  );
}
