// The keyboard. A key presses whichever control on the screen carries it as `data-key`.

import { undo } from "./actions.js";
import { focusScreen, TEXT_FIELD } from "./dom.js";

const MOVES = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 };
const PAGES = { PageDown: 1, PageUp: -1 };

/** By Shift alone, so that Caps Lock does not turn an answer into something else. */
function keyOf({ key, shiftKey }) {
  if (!/^[a-z]$/i.test(key)) return key;
  return shiftKey ? key.toUpperCase() : key.toLowerCase();
}

export const controlFor = (event) =>
  document.querySelector(`[data-key="${CSS.escape(keyOf(event))}"]:not(:disabled)`);

/** `screen` gives the screen in view, whose `move(step)` follows its list. */
export function listen(screen) {
  document.addEventListener("keydown", (event) => {
    const { target } = event;
    if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") return focusScreen();
    if (target.matches(TEXT_FIELD) || target.matches("select")) return;
    const key = keyOf(event);
    if (event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z")) return;
    if (key === "Enter" && target.matches("a, button, summary")) return;
    if (key === " " && target.matches("button, summary, input")) return;
    const control = controlFor(event);
    const card = document.querySelector(".detail");
    if (key in MOVES && screen()?.move) screen().move(MOVES[key]);
    else if (key in PAGES && card) card.scrollBy(0, PAGES[key] * card.clientHeight * 0.6);
    else if (event.repeat) return;
    else if (key === "z" && (screen()?.decides || screen()?.undoes)) undo();
    else if (control?.matches(TEXT_FIELD)) control.select();
    else if (control) control.click();
    else return;
    event.preventDefault();
  });
}
