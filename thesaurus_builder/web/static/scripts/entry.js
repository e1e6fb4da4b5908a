// A concept's entry, with a way to answer or change each of its lines.

import { decide } from "./actions.js";
import { session } from "./api.js";
import { button, fill, h, keyHint, percent, section } from "./dom.js";
import * as edits from "./edits.js";
import {
  byModel,
  conceptLink,
  reasons,
  referenceView,
  sentences,
  statusChip,
  tag,
  usage,
} from "./evidence.js";
import { conceptDocuments } from "./hits.js";
import { neighbours } from "./pictures.js";
import { recordPanel } from "./record.js";

let showsRecord = false;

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
    tag(
      isNote
        ? ({ definition: "DEF", scopeNote: "SN" }[line.kind] ?? "NOTE")
        : (line.full_tag ?? line.tag),
    ),
    h(
      "span.text.lines-kept",
      line.id ? conceptLink(line.id, text) : text,
      language && language !== session.status?.language && h("small.quiet", ` ${language}`),
      line.source && h("cite", line.source),
      !isNote && status === "suggested" && byModel(line),
      status === "suggested" &&
        !line.model &&
        h("small.confidence", { title: reasons(line) }, percent(line.confidence)),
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

function breadcrumbs({ path, status, is_unplaced }) {
  if (status === "candidate") return h("p.crumbs", "Found in the documents, and not drafted");
  if (status !== "suggested" && status !== "accepted") return null;
  const steps = path.slice(-6).map(({ id, label }) => [conceptLink(id, label), " › "]);
  return h(
    "p.crumbs",
    is_unplaced && "Unplaced › ",
    steps,
    !path.length && !is_unplaced && "Top concept",
  );
}

export function entryHeading(concept) {
  const { label, preferred = [], replaced_by = [] } = concept;
  const translations = preferred.filter(([text]) => text !== label);
  return h(
    "header.title",
    breadcrumbs(concept),
    h("div.naming-line", h("h2", label), statusChip(concept), h("span.quiet", usage(concept))),
    translations.map(([text, language]) => h("p", text, h("small.quiet", ` ${language}`))),
    replaced_by.map((other) => h("p", "Replaced by ", conceptLink(other.id, other.label))),
  );
}

export function inDocuments({ id, status, counts, sentences: quotes }) {
  const elsewhere = (path, text) =>
    h("a", { href: `trees/${path}?${new URLSearchParams({ id })}`, target: "_blank" }, text);
  const further = h(
    "p.further",
    elsewhere("reading", "Reading order"),
    elsewhere("outline", "Terms in similar company"),
  );
  const isCounted = counts?.frequency > 0 && status !== "candidate";
  return section("In the documents", sentences(quotes), isCounted && further);
}

/** It stays open from card to card, and is fetched only while it is. */
function wholeRecord({ id }) {
  const body = h("div", showsRecord && recordPanel(id));
  const turn = () => {
    showsRecord = !fold.open;
    fill(body, showsRecord && recordPanel(id));
    if (showsRecord) requestAnimationFrame(() => fold.scrollIntoView({ block: "start" }));
  };
  const title = "Whole record: languages, notation, kinds of BT, groups and mappings ";
  const summary = h("summary", { "data-key": "o", onclick: turn }, title, keyHint("o"));
  const fold = h("details.panel.why", { open: showsRecord }, summary, body);
  return fold;
}

/** Every line, with a way to answer or change it alone, and what else is known of the concept. */
export function entry(concept) {
  const { lines } = concept;
  const edit = (text, key, dialog) => button(text, () => dialog(concept), { key });
  return [
    section(
      "Entry",
      lines.length > 0 &&
        h(
          "ul.lines",
          lines.map((line) => entryLine(concept, line)),
        ),
      h(
        "div.buttons.small",
        edit("Add a link", "l", edits.addLink),
        edit("Add a UF", "f", edits.addSynonym),
        edit("Add a note", "t", edits.writeNote),
        button("Add a narrower concept", () => edits.addConcept(concept.label), { key: "w" }),
      ),
      h("code.quiet", concept.iri),
    ),
    wholeRecord(concept),
    conceptDocuments(concept),
    concept.lines.some((line) => line.id) && section("Neighbours", neighbours(concept)),
    referenceView(concept),
  ];
}
