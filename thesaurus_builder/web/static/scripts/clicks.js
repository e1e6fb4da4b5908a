// A button acts once, on the row or card that it was drawn for, however often it is clicked.

import { activity, isBusy } from "./busy.js";

const CONTROL = "button, a, label, summary, li, input, select, textarea";
const atWork = new Set();
let first; // what the first click of a double click fell on

function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onClick(event) {
  const control = event.target.closest(CONTROL);
  if (event.detail === 1) first = control;
  // What has taken its place since the first click has not been looked at.
  if (event.detail > 1 && control !== first) return ignore(event);
  if (!control?.matches("button")) return;
  if (!isBusy()) atWork.clear();
  if (atWork.has(control)) return ignore(event);
  atWork.add(control);
}

function onKey(event) {
  // The focus goes on to the next row's button, so holding Enter down would press them all.
  if (event.repeat && event.key === "Enter" && event.target.matches("button, a")) ignore(event);
}

export function guardClicks() {
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
  activity.addEventListener("idle", () => atWork.clear());
}
