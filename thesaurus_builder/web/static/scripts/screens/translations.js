// The concepts that lack a label in a language, each with what the documents and the reference offer.

import { decide } from "../actions.js";
import { session } from "../api.js";
import { textInput } from "../dialogs.js";
import { button, empty, field, h, keyHint, percent, section, select } from "../dom.js";
import { cite, commentInput, conceptLink, statusChip, statusDot } from "../evidence.js";
import { download } from "../files.js";
import { languageChoice, languageName } from "../languages.js";
import { screenLink } from "../parts.js";
import { queue } from "../queue.js";

const SHOWING = { new: "To translate", unsure: "Marked unsure", all: "Everything" };

const row = ({ status, label, first }) => [
  statusDot(status),
  h("span.text", label, first && h("span.quiet", ` → ${first}`)),
];

function offer({ label, confidence, reasons, sentence, document, joins }, n, language, choose) {
  const key = String(n + 1);
  const about = [...reasons, joins && "It is a concept of its own now, and would be joined."];
  const chooser = h(
    "button.offer",
    { type: "button", "data-key": key, "data-place": key, onclick: () => choose(label) },
    keyHint(key),
    h("strong", { lang: language }, label),
    h("span.quiet", about.filter(Boolean).join(" ")),
    h("small", percent(confidence)),
  );
  return [chooser, sentence && h("blockquote", { lang: language }, sentence, cite(document))];
}

function card(concept) {
  const { id, label, language, names, broader, notes, offers } = concept;
  const about = { concept: id, language };
  const choose = (text) => decide("translate", { ...about, label: text });
  const refuse = () =>
    decide("reject-translations", { ...about, labels: offers.map((x) => x.label) });
  const typed = textInput("label", {
    ...{ required: true, maxlength: 500, lang: language, placeholder: "Type another (T)" },
    ...{ "data-key": "t", "aria-label": `Label in ${languageName(language)}` },
  });
  const form = h("form.buttons", typed, h("button.primary", "Use this label"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    document.getElementById("screen").focus();
    choose(typed.value);
  });
  const others = names.filter(([text]) => text !== label);
  return [
    h(
      "div.card",
      h(
        "header.title",
        h("p.crumbs", broader.join("; ")),
        h("h2", conceptLink(id, label), " ", statusChip(concept)),
        h("p.question", `What is it called in ${languageName(language)}?`),
        others.map(([text, tag]) => h("p.quiet", `${languageName(tag)}: ${text}`)),
        concept.status === "suggested" && h("small.quiet", "To translate it is also to accept it."),
      ),
      notes.map((note) => h("blockquote", note)),
      section(
        "Suggestions",
        offers.map((each, n) => offer(each, n, language, choose)),
        !offers.length && h("p.quiet", "Neither the documents nor the reference offer one."),
      ),
    ),
    h(
      "div.bar",
      form,
      h(
        "div.buttons",
        offers.length > 0 && button("None of these", refuse, { key: "r", kind: "no" }),
        button("Unsure", () => decide("doubt-translation", about), { key: "u" }),
        commentInput(),
      ),
    ),
  ];
}

function open() {
  const language = languageChoice({ name: "language" }, 1);
  const format = select({ "aria-label": "Kind of file" }, { xlsx: "Excel", csv: "CSV" });
  const handOut = () => download("sheet", { translations: language.value(), format: format.value });
  const screen = queue({
    title: "Translations",
    paths: { list: "translations", card: "translation" },
    filters: [
      field("Into", language.element),
      h("div.pair", button("Download as a sheet", handOut), format),
    ],
    choices: SHOWING,
    row,
    card,
    finished: () =>
      session.status.languages.length > 1
        ? empty("Nothing is left to translate", "Choose another language, or “Marked unsure”.")
        : empty(
            "There is one language",
            "Add another under ",
            screenLink("settings", "Settings"),
            ".",
          ),
  });
  return {
    ...screen,
    onStatus: language.draw,
    refresh() {
      language.draw();
      return screen.refresh();
    },
  };
}

export default {
  name: "translations",
  title: "Translations",
  key: "J",
  group: "Review",
  isOffered: (status) => status.languages?.length > 1,
  keys: [["1", "Take the first suggestion; 2 the second, and so on"]],
  open,
};
