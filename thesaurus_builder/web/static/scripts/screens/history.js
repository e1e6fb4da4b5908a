// The log of decisions, latest first.

import { attempt, undo } from "../actions.js";
import { latest } from "../api.js";
import { button, empty, h, number, refill } from "../dom.js";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function details({ size, details }) {
  if (size === 1) return details[0].comment && h("p.quiet", details[0].comment);
  const line = ({ title, answer, comment }) =>
    h("li", `${title}: ${answer}`, comment && ` — ${comment}`);
  const rest = size > details.length && h("li", `and ${number(size - details.length)} more`);
  return size > 1 && h("details", h("summary", "Details"), h("ul.quiet", details.map(line), rest));
}

function row(entry) {
  const undoing = { kind: "small", "aria-label": `Undo decision ${entry.number}` };
  return h(
    "tr",
    { class: entry.undone && "undone" },
    h("td.quiet", entry.number),
    h(
      "td.grow",
      h("span.summary", entry.summary),
      entry.conflict && h("p.caution", entry.conflict),
      details(entry),
    ),
    h("td", entry.reviewer),
    h("td.quiet", when.format(new Date(entry.time))),
    h(
      "td",
      entry.undone
        ? h("span.chip", "Undone")
        : entry.size > 0 && button("Undo", () => undo(entry.number), undoing),
    ),
  );
}

function open() {
  const getHistory = latest();
  const search = h("input", {
    type: "search",
    placeholder: "Search by term or reviewer",
    "aria-label": "Search",
    "data-key": "/",
  });
  const body = h("div");
  let limit = 100;

  async function refresh() {
    const answer = await getHistory("history", { text: search.value, limit });
    if (!answer) return;
    if (!answer.count)
      return refill(
        body,
        search.value
          ? empty("Nothing found")
          : empty("No decisions yet", "Each one will be listed here, and can be undone."),
      );
    const head = h(
      "tr",
      ["No.", "Decision", "Reviewer", "Time", ""].map((name) => h("th", name)),
    );
    const more = button("Show more", () => attempt(() => refresh((limit += 200))));
    refill(
      body,
      h("table.listing", head, answer.rows.map(row)),
      answer.count > answer.rows.length && more,
    );
  }

  search.addEventListener("input", () => attempt(refresh));
  const about = h(
    "p.quiet",
    "Nothing is ever erased. Any decision can be undone, unless a later one needs it.",
  );
  return { element: h("div.page", h("header", h("h1", "History"), about), search, body), refresh };
}

export default { name: "history", title: "History", key: "H", group: "Review", open };
