// What several screens show of a term: its status, sentences, answers and the reference's view.

import { decide } from "./actions.js";
import { button, counted, h, leaveOnEnter, section } from "./dom.js";

const STATUS = {
  suggested: "Not yet reviewed",
  accepted: "Accepted",
  candidate: "Candidate",
  withdrawn: "Withdrawn",
  absent: "Not in the thesaurus",
};
const INHERITED = "In the thesaurus being extended";

export const conceptAddress = (id) => `#tree/${encodeURIComponent(id)}`;
export const conceptKey = (id) => JSON.stringify(["concept", id]);
export const conceptLink = (id, label) => h("a", { href: conceptAddress(id) }, label);
export const statusChip = ({ status, inherited }) =>
  h(
    "span.chip",
    { class: status },
    inherited && status === "accepted" ? INHERITED : STATUS[status],
  );
export const statusDot = (status) => h("span.dot", { class: status, title: STATUS[status] });
export const tag = (name) =>
  h("span.tag", { class: name.toLowerCase().replace(/^([bn]t).$/, "$1") }, name);

export function usage({ counts }) {
  if (!counts) return "Not counted in the documents";
  return `${counted(counts.frequency, "time")} in ${counted(counts.documents, "document")}`;
}

export function cite(source) {
  const href = `trees/document?${new URLSearchParams({ source })}`;
  const title = "What to read after this document";
  return h("cite", h("a", { href, title, target: "_blank" }, source));
}

/** `colour` is for sentences of one term that is the second of a pair. */
export function sentences(quotes, colour = 0) {
  const piece = ([text, which]) => (which === null ? text : h(`mark.term-${which + colour}`, text));
  if (!quotes.length) return h("p.quiet", "No sentence of the documents has it.");
  return quotes.map((quote) => h("blockquote", quote.pieces.map(piece), cite(quote.source)));
}

export const reasons = ({ evidence }) => evidence.map(({ reason }) => reason).join("\n");

/** Marks a suggested line that a language model wrote. */
export function byModel({ model, tag, evidence }) {
  const where = evidence[0]?.sentence ? "occurs in the documents" : "not in the documents";
  return model && h("small.by-model", model, tag === "UF" && ` · ${where}`);
}

export const evidenceList = (evidence) =>
  evidence.map(({ reason, sentence, document }) => [
    reason && h("p", reason),
    sentence && h("blockquote", sentence, document && cite(document)),
  ]);

/** What is typed here goes with the next decision on the card. */
export const commentInput = () =>
  h("input", {
    ...{ name: "comment", autocomplete: "off", placeholder: "Comment (C)" },
    ...{ "aria-label": "Comment", "data-key": "c", "data-place": "comment" },
    onkeydown: leaveOnEnter,
  });

export function answers(given) {
  const line = ({ reviewer, answer, comment }) =>
    h("p", h("strong", reviewer), `: ${answer}`, comment && h("span.quiet", ` — ${comment}`));
  return given.length ? section("Answers so far", given.map(line)) : null;
}

export function referenceView({ id, label, reference }) {
  if (!reference) return null;
  const title = reference.title ? `In ${reference.title}` : "In the reference";
  if (!reference.iri) return section(title, h("p.quiet", `No concept matches “${label}”.`));
  const lists = {
    UF: "alternatives",
    BT: "broader",
    NT: "narrower",
    RT: "related",
    SC: "categories",
  };
  const lines = Object.entries(lists).filter(([, name]) => reference[name].length);
  const say = (text, confirmed) =>
    button(text, () => decide("match", { concept: id, iri: reference.iri, confirmed }), {
      kind: "small",
    });
  return section(
    title,
    h(
      "p",
      h("strong", { title: reference.iri }, reference.label),
      " ",
      reference.confirmed && h("span.chip.accepted", "Confirmed match"),
    ),
    reference.doubt && h("p.caution", reference.doubt),
    reference.notes.map((note) => h("p.quiet", note)),
    lines.map(([name, key]) => h("p.tagged", tag(name), h("span", reference[key].join("; ")))),
    reference.how !== "IRI" &&
      h(
        "div.buttons",
        !reference.confirmed && say("Same concept", true),
        say("Not the same", false),
      ),
  );
}
