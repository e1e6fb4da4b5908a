// Making a decision: send it, say what came of it, and have the screen drawn again.

import { busy, isBusy, post } from "./api.js";
import { button, fill, h } from "./dom.js";

const notice = document.getElementById("notice");
export let redraw = async () => {};

export function onChange(callback) {
  redraw = callback;
}

export const dismiss = () => fill(notice);

export function tell(kind, title, notes = [], ...controls) {
  const text = h(
    "div",
    h("strong", title),
    notes.map((note) => h("p", note)),
  );
  const closing = button("×", dismiss, { kind: "plain", "aria-label": "Dismiss" });
  const shown = h("div.notice", { class: kind, onanimationend: dismiss }, text, controls, closing);
  shown.style.setProperty("--lasts", `${6 + 4 * notes.length}s`);
  fill(notice, shown);
}

/** Run work for the user, and show its failure. */
export const attempt = (work) => busy(work).catch((error) => tell("failed", error.message));

/** As `attempt`, for work that changes the project without being a decision. */
export function act(work) {
  return attempt(async () => {
    await work();
    await redraw();
  });
}

/** For a dialog, which shows a refusal itself. */
export async function submit(action, values) {
  const outcome = await post("decide", { action, ...values });
  const undoing = button("Undo", () => undo(outcome.number), { kind: "plain" });
  const settling = outcome.opposed && h("a", { href: "#reviewers" }, "Settle");
  tell(outcome.opposed ? "warning" : "done", outcome.summary, outcome.notes, settling, undoing);
  await attempt(redraw);
  return outcome;
}

/** Nothing is decided about a card that is being replaced. */
export const decide = (action, values) => isBusy() || attempt(() => submit(action, values));

export function undo(number) {
  if (isBusy()) return;
  act(async () => tell("done", (await post("undo", { number })).summary));
}
