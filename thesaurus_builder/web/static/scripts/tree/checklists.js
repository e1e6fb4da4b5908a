// Two lists of ticks, each one decision: a whole branch, and what else belongs under a concept.

import { attempt, submit, tell } from "../actions.js";
import { get } from "../api.js";
import { ask } from "../dialogs.js";
import { counted, h, percent } from "../dom.js";
import { reasons, statusDot } from "../evidence.js";
import { checkbox } from "../parts.js";
import { whereIs } from "./finder.js";
import { tickBox, tickedLines } from "./ticks.js";

const STEPS = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 };
const KEYS = "↑ and ↓ move, Space ticks, Enter decides.";

function checklist(rows, onChange) {
  const list = h("ul.checklist", { onchange: onChange }, rows);
  // Or else a list that scrolls would take the focus itself.
  list.querySelector("input:not(:disabled)")?.setAttribute("autofocus", "");
  list.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target === list) list.closest("form").requestSubmit();
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const boxes = [...list.querySelectorAll("input[name=term]:not(:disabled)")];
    const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
    const beyond = boxes.filter((box) => event.target.compareDocumentPosition(box) & side);
    beyond.at(step > 0 ? 0 : -1)?.focus();
  });
  return list;
}

const termBox = (value, properties) =>
  h("input", { type: "checkbox", name: "term", value, ...properties });

export const acceptBranch = ({ id, label }, after) =>
  attempt(async () => {
    const terms = await get("branch", { id });
    if (!terms.length) return tell("done", `Nothing under “${label}” is left to review.`);
    const boxes = terms.map((term) => termBox(term.id, { checked: true, disabled: !term.link }));
    const lines = terms.map((term) => term.ticks.map((line) => [line, tickBox(line)]));
    const rows = terms.map((term, n) => {
      const unsure = term.is_unsure && h("span.chip.suggested", "You were unsure");
      const row = h(
        "li",
        h("label.check.term", boxes[n], term.label, unsure),
        h(
          "div.ticks",
          lines[n].map(([, box]) => box),
        ),
      );
      row.style.setProperty("--level", Math.min(term.level, 8));
      return row;
    });
    const total = h("p", { role: "status" });
    const strays = () => boxes.filter((box) => !box.checked && !box.disabled);

    /** What is below a stray leaves with it, unreviewed, and so do their lines. */
    function update() {
      const leaving = new Set();
      let strayLevel = Infinity;
      terms.forEach((term, n) => {
        const isBelowStray = term.level > strayLevel;
        if (!isBelowStray) strayLevel = boxes[n].checked ? Infinity : term.level;
        boxes[n].disabled = isBelowStray || !term.link;
        if (rows[n].classList.toggle("leaving", strayLevel < Infinity)) leaving.add(term.id);
      });
      for (const [line, box] of lines.flat())
        box.control.disabled = line.ends.some((end) => leaving.has(end));
      const kept = terms.filter((term) => term.link && !leaving.has(term.id)).length;
      total.textContent = `${counted(kept, "term")} to accept, ${counted(strays().length, "stray")}.`;
    }

    const about = `Untick the strays: they go to Unplaced. An unticked line is rejected. ${KEYS}`;
    const related = lines.flat().filter(([line]) => line.tag === "RT");
    const tickAll = ({ target }) =>
      related.forEach(([, box]) => (box.control.checked = target.checked));
    const everyRelated =
      related.length > 1 && checkbox(`Tick all ${related.length} RT`, { onchange: tickAll });
    const content = [checklist(rows, update), h("div.lead", total, everyRelated)];
    const shown = terms.map((term) => term.link).filter(Boolean);
    update();
    ask(
      { title: `Accept the branch “${label}”`, about, content, action: "Accept", wide: true },
      (_, form) => {
        const values = {
          concept: id,
          shown,
          strays: strays().map((box) => box.value),
          comment: "",
        };
        return submit("accept-branch", { ...values, ...tickedLines(form) }, after);
      },
    );
  });

export const findNarrower = ({ id, label }) =>
  attempt(async () => {
    const terms = await get("belonging", { id });
    if (!terms.length) return tell("done", `Nothing else seems to belong under “${label}”.`);
    const now = (term) => (term.path ? `now ${whereIs(term)}` : "a candidate");
    const row = (term) =>
      h(
        "li",
        { title: reasons(term) },
        h("label.check.term", termBox(term.keys[0]), statusDot(term.status), term.label),
        h("span.quiet", now(term)),
        h("small.quiet", percent(term.confidence)),
      );
    const dialog = {
      title: `What else belongs under “${label}”?`,
      about: `Those that you tick are accepted there. ${KEYS}`,
      content: checklist(terms.map(row)),
      action: "Put them there",
      wide: true,
    };
    ask(dialog, (_, form) => {
      const keys = new FormData(form).getAll("term");
      if (!keys.length) throw new Error("Tick at least one term.");
      return submit("move", { keys, other: id });
    });
  });
