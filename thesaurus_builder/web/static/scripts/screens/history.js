// The log of decisions, latest first.

import { attempt, undo } from "../actions.js";
import { get, latest } from "../api.js";
import { button, counted, empty, fill, h, refill } from "../dom.js";
import { conceptLink } from "../evidence.js";
import { heading } from "../parts.js";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A decision's answers are fetched when it is opened, since it may have thousands. */
function details({ number: decision, size, comment }) {
  const list = h("ul.quiet.answers");
  const line = ({ title, answer, concept, comment: own }) =>
    h(
      "li",
      concept ? conceptLink(concept, title) : title,
      `: ${answer}`,
      own !== comment && own && ` — ${own}`,
    );
  const load = () =>
    attempt(async () => fill(list, (await get("decision", { number: decision })).map(line)));
  const summary = h(
    "summary",
    { onclick: () => !list.firstChild && load() },
    counted(size, "answer"),
  );
  return [comment && h("p.quiet", comment), size > 1 && h("details", summary, list)];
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
      ["No.", "Decision", "Reviewer", "Time", h("span.unseen", "Undo")].map((name) =>
        h("th", name),
      ),
    );
    const more = button("Show more", () => attempt(() => refresh((limit += 200))));
    refill(
      body,
      h("table.listing", head, answer.rows.map(row)),
      answer.count > answer.rows.length && more,
    );
  }

  search.addEventListener("input", () => attempt(refresh));
  const about = "Nothing is ever erased. Any decision can be undone, unless a later one needs it.";
  return { element: h("div.page", heading("History", about), search, body), refresh };
}

export default { name: "history", title: "History", key: "H", group: "Review", open };
