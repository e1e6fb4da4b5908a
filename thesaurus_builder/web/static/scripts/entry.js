// A concept's entry, with a way to answer or change each of its lines.

import { decide } from "./actions.js";
import { session } from "./api.js";
import { button, h, percent, section } from "./dom.js";
import * as edits from "./edits.js";
import {
  answers,
  conceptLink,
  referenceView,
  sentences,
  statusChip,
  tag,
  usage,
} from "./evidence.js";
import { neighbours } from "./pictures.js";

function entryLine(concept, line) {
  const { key, text, status, language } = line;
  const isNote = line.tag === "DEF";
  const name = isNote ? edits.NOTE_KINDS[line.kind] : line.tag;
  const control = (label, run, kind) =>
    button(label, run, {
      kind,
      "aria-label": `${label}: ${name} ${text}`,
      "data-place": label + key,
    });
  const prefer = () => decide("rename", { concept: concept.id, text, language, keep_old: true });
  const answer = (answer) => () => decide("answer", { key, answer });
  return h(
    "li.line",
    { class: status },
    tag(isNote ? ({ definition: "DEF", scopeNote: "SN" }[line.kind] ?? "NOTE") : line.tag),
    h(
      "span.text.lines-kept",
      line.id ? conceptLink(line.id, text) : text,
      language && language !== session.status?.language && h("small.quiet", ` ${language}`),
      line.source && h("cite", line.source),
      status === "suggested" &&
        h("small.confidence", { title: line.reasons.join("\n") }, percent(line.confidence)),
    ),
    h(
      "span.controls",
      status === "suggested" && control("Accept", answer("accept"), "yes"),
      isNote && control("Edit", () => edits.writeNote(concept, line)),
      line.tag === "UF" && control("Prefer", prefer),
      line.id && control("Change", () => edits.changeLink(line)),
      control(status === "suggested" ? "Reject" : "Remove", answer("reject"), "no"),
    ),
  );
}

export function breadcrumbs({ path }) {
  const steps = path.slice(-6).map(({ id, label }) => [conceptLink(id, label), " › "]);
  return h("p.crumbs", path.length ? steps : "Top concept");
}

export function entry(concept) {
  const { id, key, label, status } = concept;
  const inUse = status === "suggested" || status === "accepted";
  const answer = (answer) => () => decide("answer", { key, answer });
  const edit = (text, key, dialog) => button(text, () => dialog(concept), { key });
  const elsewhere = (path, text) =>
    h("a", { href: `trees/${path}?${new URLSearchParams({ id })}`, target: "_blank" }, text);
  const translations = concept.preferred.filter(([text]) => text !== label);
  const heading = h(
    "header.title",
    inUse && breadcrumbs(concept),
    h("h2", label, " ", statusChip(concept)),
    h("p.quiet", usage(concept), " · ", h("code", concept.iri)),
    translations.map(([text, language]) => h("p", text, h("small.quiet", ` ${language}`))),
    concept.replaced_by.map((other) => h("p", "Replaced by ", conceptLink(other.id, other.label))),
  );
  const tools = inUse
    ? [
        status === "suggested" && button("Accept", answer("accept"), { key: "a", kind: "yes" }),
        button(status === "suggested" ? "Reject" : "Withdraw", answer("reject"), {
          key: "r",
          kind: "no",
        }),
        edit("Rename", "n", edits.rename),
        edit("Qualify", "q", edits.qualify),
        button("Move", () => edits.move(`“${label}”`, { key }), { key: "m" }),
        edit("Merge", "g", edits.merge),
        edit("Split", "p", edits.split),
      ]
    : button("Restore", () => decide("restore", { concept: id }), { key: "a" });
  const lines = section(
    "Entry",
    h(
      "ul.lines",
      concept.lines.map((line) => entryLine(concept, line)),
    ),
    !concept.lines.length && h("p.quiet", "It has no links or notes yet."),
    h(
      "div.buttons.small",
      edit("Add a link", "l", edits.addLink),
      edit("Add a UF", "f", edits.addSynonym),
      edit("Add a note", "t", edits.writeNote),
      button("Add a narrower concept", () => edits.addConcept(label), { key: "w" }),
    ),
  );
  const further = h(
    "p.further",
    elsewhere("reading", "Reading order"),
    elsewhere("outline", "Terms in similar company"),
  );
  return h(
    "div.card",
    heading,
    h("div.buttons", tools),
    inUse && lines,
    concept.lines.some((line) => line.id) && section("Neighbours", neighbours(concept)),
    referenceView(concept),
    section(
      "In the documents",
      sentences(concept.sentences),
      concept.counts?.frequency > 0 && further,
    ),
    answers(concept.answers),
  );
}
