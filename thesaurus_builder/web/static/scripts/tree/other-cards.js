// The card of a group, and of one row of the filter: a link, a definition or a second opinion.

import { decide } from "../actions.js";
import { button, h, percent, section } from "../dom.js";
import * as edits from "../edits.js";
import {
  answers,
  commentInput,
  conceptLink,
  evidenceList,
  sentences,
  statusChip,
  tag,
} from "../evidence.js";

export function groupCard(row) {
  const isArray = row.kind === "array";
  const about = isArray
    ? "A node label says what the terms below it have in common. It is not a concept."
    : "A group gathers concepts outside the hierarchy. Once you name it, it is part of the accepted thesaurus.";
  return h(
    "div.card",
    h(
      "header.title",
      h("p.crumbs", isArray ? "Node label" : "Group"),
      h("h2", row.label),
      h("p.quiet", about),
    ),
    h(
      "div.buttons",
      button("Rename", () => edits.renameGroup(row), { key: "n" }),
    ),
  );
}

const question = ({ term, relation, other }) =>
  ({
    "": "Does this term belong in the thesaurus?",
    BT: `Is “${term}” a kind or a part of “${other}”?`,
    RT: `Should someone who looks up “${term}” also be led to “${other}”?`,
    UF: `Is “${other}” another name for “${term}”?`,
    DEF: `Does this define “${term}”?`,
  })[relation];

export function itemCard(item, { isBlind }, done) {
  const { key, term, relation, other, entries, evidence, together } = item;
  const [first, second] = entries;
  const answer = (text, letter, kind) =>
    button(text, () => decide("answer", { key, answer: text.toLowerCase() }, done), {
      key: letter,
      kind,
    });
  const linked = second ? conceptLink(second.id, other) : other;
  return [
    h(
      "div.card",
      h(
        "header.title",
        h(
          "h2",
          h("span.term-0", conceptLink(first.id, term)),
          relation && relation !== "DEF" && [" ", tag(relation), " ", h("span.term-1", linked)],
          !isBlind && item.status !== "suggested" && [" ", statusChip(item)],
        ),
        h("p.question", question(item)),
        second && h("small.quiet", "To accept the link is also to accept its terms."),
      ),
      relation === "DEF" && h("blockquote.definition.lines-kept", other),
      !isBlind && answers(item.answers),
      evidence.length > 0 &&
        section(`Why it was suggested · ${percent(item.confidence)}`, evidenceList(evidence)),
      together.length > 0 &&
        section(
          second ? "Together in the documents" : `Written as “${other}”`,
          sentences(together),
        ),
      h(
        second ? "div.columns" : "div.stack",
        entries.map((each, n) => section(each.label, sentences(each.sentences, n))),
      ),
    ),
    h(
      "div.bar",
      h(
        "div.buttons",
        answer("Accept", "a", "yes"),
        answer("Reject", "r", "no"),
        answer("Unsure", "u"),
        second && button("Change…", () => edits.changeLink(item), { key: "o" }),
        commentInput(),
      ),
    ),
  ];
}
