// The first step: which concepts head the tree.

import { attempt, submit } from "../actions.js";
import { latest, session } from "../api.js";
import { button, counted, empty, h, markChosen, meter, refill } from "../dom.js";
import * as edits from "../edits.js";
import { conceptAddress, conceptKey, statusDot } from "../evidence.js";
import { heading, nextStep } from "../parts.js";
import { findPlace, findSynonymOf, withdraw } from "../tree/decisions.js";
import { discardKeys } from "../typeahead.js";

const PAGE = 100;

function open() {
  const getOutline = latest();
  const list = h("ul.rows.headings", { role: "listbox", tabindex: 0, "aria-label": "Outline" });
  const [lead, below, bar] = [h("div.lead"), h("div.stack"), h("div.bar")];
  let [rows, index, limit] = [[], 0, PAGE];

  const option = ({ id, label, status, sample, branch }, n) =>
    h(
      "li",
      {
        role: "option",
        id: `heading-${n}`,
        onclick: () => choose(n),
        ondblclick: () => (location.hash = conceptAddress(id)),
      },
      statusDot(status),
      h("strong", label),
      h("span.text.quiet", sample.join(" · ") || "Nothing is under it yet"),
      meter(branch),
    );

  function choose(n) {
    const row = rows[(index = n)];
    markChosen(list, n);
    bar.hidden = list.hidden = !row;
    if (!row) return;
    const which = { key: conceptKey(row.id) };
    const named = `“${row.label}”`;
    const move = () =>
      findPlace(`Put ${named} under…`, which, (to) => ["move", { ...which, ...to }]);
    refill(
      bar,
      row.reasons.length > 0 && h("p.quiet", h("strong", row.label), ": ", row.reasons.join(" ")),
      h(
        "div.buttons",
        button("Open", () => (location.hash = conceptAddress(row.id)), { key: "v" }),
        button("Rename", () => edits.rename(row), { key: "n" }),
        button("Merge into…", () => findSynonymOf(row, others(row)), { key: "g" }),
        button("Put under…", move, { key: "m" }),
        button("Remove", () => withdraw(named, which, "Remove"), { key: "r", kind: "no" }),
        h("span.grow"),
        button("Add top concepts", edits.supplyTopConcepts, { key: "w" }),
      ),
    );
  }

  const others = (row) => rows.filter((other) => other !== row);

  function accepting() {
    const concepts = rows.filter((row) => row.status === "suggested").map((row) => row.id);
    if (!concepts.length) return nextStep("tree");
    const accept = () =>
      attempt(async () => {
        await submit("accept-outline", { concepts });
        if (session.status.finished.outline && list.isConnected) location.hash = "#tree";
      });
    return button("Accept the outline", accept, { key: "a", kind: "primary" });
  }

  async function refresh() {
    const answer = await getOutline("outline", { limit });
    if (!answer) return;
    const [inHand, neighbour] = [rows[index], rows[index + 1] ?? rows[index - 1]];
    ({ rows } = answer);
    const same = rows.findIndex((row) => row.id === inHand?.id);
    const next = same >= 0 ? same : Math.max(Math.min(index, rows.length - 1), 0);
    if (inHand && same < 0 && rows[next]?.id !== neighbour?.id) discardKeys();
    const about =
      `${counted(answer.count, "top concept")}. Rename, merge or remove those that do not suit, ` +
      "and add what is missing. About a dozen is easy to browse.";
    refill(lead, heading("Outline", about), accepting());
    refill(list, rows.map(option));
    const more = () => attempt(() => refresh((limit += PAGE)));
    const adding = button("Add top concepts", edits.supplyTopConcepts, { key: "w" });
    refill(
      below,
      answer.count > rows.length && button("Show more", more),
      !rows.length && empty("There are no top concepts yet", adding),
      answer.unplaced > 0 &&
        h("p.quiet", `Not under any of them: ${counted(answer.unplaced, "term")}, to place later.`),
    );
    choose(next);
  }

  return {
    element: h("div.outline", h("div.page", lead, list, below), bar),
    refresh,
    move: (step) => rows[index + step] && choose(index + step),
  };
}

export default { name: "outline", title: "Outline", key: "O", group: "Review", step: 1, open };
