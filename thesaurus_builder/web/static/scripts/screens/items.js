// The queues of terms, links and definitions.

import { decide, submit } from "../actions.js";
import { ask, termInput, textInput } from "../dialogs.js";
import { button, capital, counted, empty, field, h, percent, section, select } from "../dom.js";
import * as edits from "../edits.js";
import { breadcrumbs } from "../entry.js";
import {
  answers,
  cite,
  conceptAddress,
  conceptLink,
  referenceView,
  sentences,
  statusChip,
  statusDot,
  tag,
  usage,
} from "../evidence.js";
import { neighbours } from "../pictures.js";
import { numberField, queue } from "../queue.js";

function row({ term, relation, other, status, confidence }, blind) {
  const rest =
    relation === "DEF"
      ? h("span.quiet", ` ${other}`)
      : relation && [" ", tag(relation), " ", other];
  return [
    !blind && statusDot(status),
    h("span.text", term, rest),
    confidence !== null && h("small", percent(confidence)),
  ];
}

function question({ term, relation, other }) {
  return {
    "": "Does this term belong in the thesaurus?",
    BT: `Is “${term}” a kind or a part of “${other}”?`,
    RT: `Should someone who looks up “${term}” also be led to “${other}”?`,
    UF: `Is “${other}” another name for “${term}”?`,
    DEF: `Does this define “${term}”?`,
  }[relation];
}

/** What can be said of an item, beside yes and no. */
function corrections(item) {
  const [concept] = item.entries;
  const change = (text, key, relation) =>
    button(text, () => decide("change-link", { key: item.key, relation }), { key });
  const other = button("Other…", () => edits.changeLink(item), { key: "o" });
  const line = concept.lines.find(({ key }) => key === item.key);
  const preferring = {
    concept: concept.id,
    text: item.other,
    language: line?.language,
    keep_old: true,
  };
  return {
    "": [
      button("Rename", () => edits.rename(concept), { key: "n" }),
      button("Move", () => edits.move(`“${item.term}”`, { key: item.key }), { key: "m" }),
      button("Merge", () => edits.merge(concept), { key: "g" }),
    ],
    BT: [change("Reverse", "n", "NT"), change("Make RT", "t", "RT"), other],
    RT: [change("Make BT", "b", "BT"), change("Make NT", "n", "NT"), other],
    UF: button("Prefer this name", () => decide("rename", preferring), { key: "p" }),
    DEF: line && button("Edit", () => edits.writeNote(concept, line), { key: "e" }),
  }[item.relation];
}

function about(concept, colour, { alone, blind }) {
  const definitions = concept.lines.filter((line) => line.kind === "definition");
  return section(
    alone ? "In the documents" : [concept.label, " ", !blind && statusChip(concept)],
    !alone && h("p.quiet", usage(concept)),
    sentences(concept.sentences, colour),
    !alone &&
      definitions
        .slice(0, 1)
        .map((line) => h("p.tagged", tag("DEF"), h("span.lines-kept", line.text))),
  );
}

function card(item, { blind }) {
  const { key, term, relation, other, entries } = item;
  const [concept] = entries;
  const comment = textInput("comment", {
    placeholder: "Comment (C)",
    "aria-label": "Comment",
    "data-key": "c",
  });
  comment.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    document.getElementById("screen").focus();
  });
  const answer = (text, letter, kind) =>
    button(text, () => decide("answer", { key, answer: text.toLowerCase() }), {
      key: letter,
      kind,
    });
  const first = h(
    "a.term-0",
    { href: conceptAddress(concept.id), "data-key": "v", title: "Open its entry (V)" },
    term,
  );
  const second = entries[1]
    ? h("span.term-1", conceptLink(entries[1].id, other))
    : h("span.term-1", other);
  const reason = ({ reason, sentence, document }) => [
    h("p", reason),
    sentence && h("blockquote", sentence, document && cite(document)),
  ];
  const lines = concept.lines.filter((line) => !line.id && line.key !== key);
  const source = concept.lines.find((line) => line.key === key)?.source;
  return [
    h(
      "div.card",
      h(
        "header.title",
        relation || blind ? null : breadcrumbs(concept),
        h(
          "h2",
          first,
          relation && relation !== "DEF" && [" ", tag(relation), " ", second],
          " ",
          !blind && item.status !== "suggested" && statusChip(item),
        ),
        h("p.question", question(item)),
        entries.length > 1 &&
          !blind &&
          entries.some((each) => each.status === "suggested") &&
          h("small.quiet", "To accept the link is also to accept its terms."),
      ),
      relation === "DEF" && h("blockquote.definition.lines-kept", other, source && cite(source)),
      !blind && answers(item.answers),
      item.evidence.length > 0 &&
        section(
          `Why it was suggested · confidence ${percent(item.confidence)}`,
          item.evidence.map(reason),
        ),
      item.together.length > 0 &&
        section(
          relation === "UF" ? `Written as “${other}”` : "Together in the documents",
          sentences(item.together),
        ),
      entries.length > 1
        ? h(
            "div.columns",
            entries.map((each, n) => about(each, n, { blind })),
          )
        : about(concept, 0, { alone: true }),
      !relation &&
        lines.length > 0 &&
        section(
          "Other names and notes",
          lines.map((line) => h("p.tagged", tag(line.tag), h("span.lines-kept", line.text))),
        ),
      !relation &&
        concept.lines.some((line) => line.id) &&
        section("Neighbours", neighbours(concept)),
      entries.length > 1 ? h("div.columns", entries.map(referenceView)) : referenceView(concept),
    ),
    h(
      "div.bar",
      h(
        "div.buttons",
        answer("Accept", "a", "yes"),
        answer("Reject", "r", "no"),
        answer("Unsure", "u"),
        corrections(item),
        comment,
      ),
    ),
  ];
}

function wholeList(noun) {
  return (values) => {
    const filter = { ...values, comment: "" }; // the card's comment is about that card alone
    const what = counted(filter.count, noun);
    const answer = (answer) => () => {
      const about = "This is every one that fits the filters. One undo takes it all back.";
      const dialog = {
        title: `${capital(answer)} ${what}?`,
        about,
        action: `${capital(answer)} all`,
      };
      ask(dialog, () => submit("answer", { ...filter, answer }));
    };
    return [
      button("Accept all", answer("accept"), { key: "A" }),
      button("Reject all", answer("reject"), { key: "X" }),
      noun === "term" && button("Move all", () => edits.move(what, filter), { key: "M" }),
    ];
  };
}

function screen(name, kind, noun, key, next) {
  const title = capital(name);
  const relations = { "": "Any", BT: "BT", RT: "RT", UF: "UF" };
  const filters = () =>
    h(
      "details",
      h("summary", "More filters"),
      h(
        "div.pair",
        field("Branch or group", termInput("branch")),
        kind === "links" && field("Type", select({ name: "relation" }, relations)),
      ),
      h(
        "div.pair",
        numberField("Confidence from, %", "at_least", { max: 100, placeholder: 0 }),
        numberField("to, %", "at_most", { max: 100, placeholder: 100 }),
      ),
    );
  const finished = () =>
    empty(
      `No ${name} are left to review`,
      "A rebuild will show only new ones. Go on to ",
      h("a", { href: `#${next}` }, `the ${next}`),
      ".",
    );
  const paths = { list: "queue", card: "card" };
  const open = () =>
    queue({
      title,
      paths,
      fixed: { kind },
      filters: filters(),
      row,
      card,
      tools: wholeList(noun),
      finished,
    });
  return { name, title, key, group: "Review", progress: kind, open };
}

export const terms = screen("terms", "terms", "term", "T", "links");
export const links = screen("links", "links", "link", "L", "definitions");
export const definitions = screen("definitions", "notes", "definition", "D", "thesaurus");
