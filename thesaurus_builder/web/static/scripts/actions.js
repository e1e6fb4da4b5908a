// Making a decision: send it, say what came of it, and have the screen drawn again.

import { post } from "./api.js";
import { busy } from "./busy.js";
import { button, fill, h } from "./dom.js";

const notice = document.getElementById("notice");
let redraw = async () => {};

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

/** Say more about what has just been told, which then stays until it is dismissed. */
export function addToNotice(text) {
  const shown = notice.firstChild;
  if (!shown) return tell("warning", text);
  shown.firstChild.append(h("p", text));
  shown.classList.replace("done", "warning");
}

function tellFailure({ message, offers = [] }) {
  tell("failed", message);
  const offer = ({ label, run }, n) => button(label, () => attempt(run), { key: n ? null : "i" });
  if (offers.length) notice.firstChild.firstChild.append(h("div.offers", offers.map(offer)));
}

/** Run work for the user, and show its failure. */
export const attempt = (work) => busy(work).catch(tellFailure);

/** A screen that cannot be drawn again does not make a failure of what has been saved. */
export async function redrawSaved() {
  await busy(redraw).catch((error) => addToNotice(error.message));
}

/** As `attempt`, for work that changes the project without being a decision. */
export function act(work) {
  return attempt(async () => {
    await work();
    await redrawSaved();
  });
}

let latestSent = Promise.resolve();

/** Decisions reach the server in the order in which they were made. */
function sendInOrder(path, values) {
  const send = () => post(path, values);
  latestSent = latestSent.then(send, send);
  return latestSent;
}

/** Announces "undone", with the decision's number, before the screen is drawn again. */
export const decisions = new EventTarget();

/**
 * For a dialog, which shows a refusal itself. The card's comment goes with any decision on it.
 * `onSaved` is called before the screen is drawn again. A refusal may have `offers` to try instead.
 */
export async function submit(action, values, onSaved) {
  const comment = "comment" in values ? null : document.querySelector("#screen [name=comment]");
  const sent = { comment: comment?.value, ...values };
  const outcome = await sendInOrder("decide", { action, ...sent }).catch((error) => {
    error.offers = error.inTheWay?.map(({ key, title }) => ({
      label: `Remove “${title}” and go on`,
      run: () => submit(action, { ...sent, remove: [...(sent.remove ?? []), key] }, onSaved),
    }));
    throw error;
  });
  if (comment) comment.value = "";
  const undoing = button("Undo", () => undo(outcome.number), { kind: "plain" });
  const settling = outcome.opposed && h("a", { href: "#reviewers" }, "Settle");
  tell(outcome.opposed ? "warning" : "done", outcome.summary, outcome.notes, settling, undoing);
  if (onSaved) onSaved(outcome);
  await redrawSaved();
  return outcome;
}

export const decide = (action, values, onSaved) => attempt(() => submit(action, values, onSaved));

export function undo(number) {
  act(async () => {
    const { summary, undoes } = await sendInOrder("undo", { number });
    tell("done", summary);
    decisions.dispatchEvent(new CustomEvent("undone", { detail: undoes }));
  });
}
