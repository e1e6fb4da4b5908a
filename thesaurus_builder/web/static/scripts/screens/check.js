// Errors and warnings, each with a way to the concepts involved.

import { attempt } from "../actions.js";
import { latest } from "../api.js";
import { counted, fill, h, keyHint, section } from "../dom.js";
import { conceptLink } from "../evidence.js";
import { bullets, checkbox, figures, fold, heading } from "../parts.js";

function rule({ severity, title, advice, count, rows }) {
  const line = ({ message, concepts }) => [
    message,
    h(
      "span.leads",
      concepts.map(({ id, label }) => conceptLink(id, `Open ${label}`)),
    ),
  ];
  const properties = { about: advice, class: severity, open: severity === "error" };
  return fold(title, { count, rows: rows.map(line) }, properties);
}

function extension({ title, concepts, style, errors, conflicts, deprecated }) {
  return section(
    `The thesaurus being extended: ${title}, ${counted(concepts, "concept")}`,
    bullets(style),
    fold("Conflicts with your decisions", { rows: conflicts }, { open: true, class: "error" }),
    fold("Its own errors", { rows: errors }, { about: "These do not stop a release." }),
    fold("Suggested terms that it has deprecated", { rows: deprecated }),
  );
}

function open() {
  const getFindings = latest();
  const only = checkbox(["Only what has been accepted", keyHint("a")], { "data-key": "a" });
  const body = h("div.stack", h("p.quiet", "Checking…"));

  async function refresh() {
    const found = await getFindings("check", { only_accepted: only.firstChild.checked });
    if (!found) return;
    const of = (severity) => found.rules.filter((each) => each.severity === severity);
    const total = (severity) => of(severity).reduce((sum, each) => sum + each.count, 0);
    const part = (title, severity) => total(severity) > 0 && section(title, of(severity).map(rule));
    fill(
      body,
      figures([
        [found.concepts, "Concepts checked"],
        [total("error"), "Errors"],
        [total("warning"), "Warnings"],
      ]),
      part("Errors", "error"),
      found.extension && extension(found.extension),
      part("Warnings", "warning"),
    );
  }

  only.addEventListener("change", () => attempt(refresh));
  const about =
    "An error breaks the rules of SKOS or of a thesaurus. A warning is advice, and stops nothing.";
  return { element: h("div.page", heading("Check", about), only, body), refresh };
}

export default { name: "check", title: "Check", key: "K", group: "Publish", open };
