// Keys pressed while the page is busy wait, and then act just as if they had been typed slowly.

import { addToNotice } from "./actions.js";
import { activity, isBusy } from "./busy.js";
import { counted, tabStops, TEXT_FIELD } from "./dom.js";
import { controlFor } from "./keys.js";

const PATIENCE = 8000; // ms; after so long a wait, keys were more likely pressed out of impatience
const NAMED_KEYS = /^(Enter|Escape|Tab|Backspace|Delete|Arrow\w+|Page\w+)$/;
const waiting = [];
let since = 0;
let clickedCard = false; // during the wait, so that the keys are about a card that may be on its way out

/** For when what comes next is not what the user was typing ahead for. */
export function discardKeys() {
  const { length } = waiting.splice(0);
  if (!length) return;
  // Later, so that it follows the notice that gives the cause.
  setTimeout(addToNotice, 0, `Ignored ${counted(length, "key")} that you pressed meanwhile.`);
}

function mustWait(event) {
  const { key, target } = event;
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (!event.isTrusted || !isBusy() || event.isComposing) return false;
  if (isShortcut && key !== "z") return false; // the browser's own
  if ([...key].length > 1 && (event.altKey || !NAMED_KEYS.test(key))) return false;
  if (waiting.length || target.closest("dialog")) return true;
  // These go to something that the user can see, and that will still be there afterwards.
  if (target.matches(`${TEXT_FIELD}, select`)) return Boolean(target.closest(".detail"));
  if (target.matches("button, a, summary, input") && ["Enter", " ", "Tab"].includes(key))
    return false;
  return !controlFor(event)?.closest("nav");
}

function hold(event) {
  if (!mustWait(event)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (event.repeat) return;
  if (!waiting.length) since = performance.now();
  const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
  waiting.push({ key, shiftKey, ctrlKey, metaKey, altKey });
}

function holdPaste(event) {
  if (!waiting.length) return;
  event.preventDefault();
  waiting.push({ text: event.clipboardData.getData("text") });
}

function tab(target, step) {
  const stops = tabStops(target.closest("dialog") ?? document.getElementById("screen"));
  const next = stops.at((stops.indexOf(target) + step) % stops.length);
  next?.focus();
  if (next?.matches("input")) next.select();
}

function edit(field, key) {
  const side = { ArrowLeft: "backward", ArrowRight: "forward" }[key];
  if (side) getSelection().modify("move", side, "character");
  else if (key === "Backspace") document.execCommand("delete");
  else if (key === "Delete") document.execCommand("forwardDelete");
  else if (key === "Enter" && field.matches("textarea")) document.execCommand("insertLineBreak");
  else if (key === "Enter") field.form?.requestSubmit();
  else if ([...key].length === 1) document.execCommand("insertText", false, key);
}

function turn(control, step) {
  if (control.matches("select") && control.options[control.selectedIndex + step]) {
    control.selectedIndex += step;
    control.dispatchEvent(new Event("input", { bubbles: true }));
    control.dispatchEvent(new Event("change", { bubbles: true }));
  } else if (control.matches("[type=radio]")) {
    const choices = [...control.form.elements[control.name]];
    const next = choices.at((choices.indexOf(control) + step) % choices.length);
    next.focus();
    next.click();
  }
}

/** A browser does nothing by itself for a key that a script sends, so its part is done here. */
function replay({ text, ...pressed }) {
  if (text !== undefined) return document.execCommand("insertText", false, text);
  const [{ key }, target] = [pressed, document.activeElement];
  const event = new KeyboardEvent("keydown", { ...pressed, bubbles: true, cancelable: true });
  if (!target.dispatchEvent(event)) return;
  if (key === "Escape") target.closest("dialog")?.close();
  else if (key === "Tab") tab(target, pressed.shiftKey ? -1 : 1);
  else if (target.matches(TEXT_FIELD)) edit(target, key);
  else if (key === "Enter" && target.matches("input")) target.form?.requestSubmit();
  else if (key === "Enter" || key === " ") target.click();
  else if (key === "ArrowDown" || key === "ArrowUp") turn(target, key === "ArrowUp" ? -1 : 1);
}

function onPointer({ target }) {
  discardKeys(); // a click may change what they would act on
  clickedCard = isBusy() && Boolean(target.closest(".detail"));
}

function resume() {
  if (clickedCard || performance.now() - since > PATIENCE) discardKeys();
  [since, clickedCard] = [performance.now(), false];
  while (waiting.length && !isBusy()) replay(waiting.shift());
}

export function holdKeysWhileBusy() {
  addEventListener("keydown", hold, true);
  addEventListener("paste", holdPaste, true);
  addEventListener("pointerdown", onPointer, true);
  activity.addEventListener("failed", discardKeys);
  activity.addEventListener("idle", resume);
}
