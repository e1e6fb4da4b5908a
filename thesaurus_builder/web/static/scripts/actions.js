// Making a decision: send it, say what came of it, and have the screen drawn again.

import { busy, isBusy, post } from "./api.js";
import { button, fill, h } from "./dom.js";

const notice = document.getElementById("notice");
let timer;
let redraw = async () => {};

export function onChange(callback) {
  redraw = callback;
}

export function tell(kind, title, notes = [], ...controls) {
  const close = () => fill(notice);
  clearTimeout(timer);
  if (kind === "done") timer = setTimeout(close, 6000 + 4000 * notes.length);
  const text = h(
    "div",
    h("strong", title),
    notes.map((note) => h("p", note)),
  );
  const dismiss = button("×", close, { kind: "plain", "aria-label": "Dismiss" });
  fill(notice, h("div.notice", { class: kind }, text, controls, dismiss));
}

/** Run work for the user, and show its failure. */
export const attempt = (work) => busy(work).catch((error) => tell("failed", error.message));

/** For a dialog, which shows a refusal itself. */
export function submit(action, values) {
  return busy(async () => {
    const outcome = await post("decide", { action, ...values });
    const undoing = button("Undo", () => undo(outcome.number), { kind: "plain" });
    const settling = outcome.opposed && h("a", { href: "#reviewers" }, "Settle");
    tell(outcome.opposed ? "warning" : "done", outcome.summary, outcome.notes, settling, undoing);
    await attempt(redraw);
    return outcome;
  });
}

/** Nothing is decided about a card that is being replaced. */
export const decide = (action, values) => isBusy() || attempt(() => submit(action, values));

export function undo(number) {
  if (isBusy()) return;
  attempt(async () => {
    tell("done", (await post("undo", { number })).summary);
    await redraw();
  });
}
