// Ticking rows and deciding them together, and moving them by dragging or by keyboard.

import { decide, submit } from "../actions.js";
import { ask } from "../dialogs.js";
import { button, capital, counted, h, refill } from "../dom.js";
import * as edits from "../edits.js";
import { findPlace, withdraw } from "./decisions.js";

const HOVER = 700; // ms for which a drag rests on a branch before that opens
const termKeys = (rows) => rows.map((row) => row.keys[0]);
const named = (rows) => (rows.length === 1 ? `“${rows[0].label}”` : counted(rows.length, "term"));
const isPlace = (row) => row?.kind === "concept" && row.status !== "candidate";

/** `rows` and `inHand` give the list as it is shown; `open` opens a row's branch. */
export function selection({ list, rows, inHand, open, onDecided }) {
  const element = h("div.bulk");
  const ticked = new Map();
  let [carried, dragged, anchor, all, hover, drawn] = [[], [], null, null, null, ""];

  /** With `toHere`, every row from the one that was ticked last. */
  function toggle(row, toHere) {
    const ends = [rows().findIndex((each) => each.id === anchor), rows().indexOf(row)];
    const range = rows().slice(Math.min(...ends), Math.max(...ends) + 1);
    if (toHere && ends[0] >= 0) range.forEach((each) => each.keys && ticked.set(each.id, each));
    else if (!ticked.delete(row.id)) ticked.set(row.id, row);
    anchor = row.id;
    draw();
  }

  function clear() {
    ticked.clear();
    carried = [];
    draw();
  }

  /** The card goes on to the next row that was not among them. */
  function decided(them) {
    const [ids, before, here] = [new Set(them.map((row) => row.id)), rows(), inHand()];
    const next = before.slice(before.indexOf(here)).find((row) => row.keys && !ids.has(row.id));
    return (outcome) => {
      ids.forEach((id) => ticked.delete(id));
      if (ids.has(here?.id)) onDecided(here.id, outcome, next?.id);
    };
  }

  function put(them, place) {
    const keys = termKeys(them.filter((row) => row.id !== place.id));
    if (!keys.length) return;
    decide("move", { keys, other: place.id, comment: "" }, () => {
      them.forEach((row) => ticked.delete(row.id));
      carried = [];
      open(place);
    });
  }

  function pickUp() {
    carried = (ticked.size ? [...ticked.values()] : [inHand()]).filter((row) => !row.relation);
    draw();
  }

  /** The card's comment is about that card alone. */
  function tools(what, { which, accepting = which, noun, after, asks }) {
    const answer = (answer, items) => () => {
      const values = { ...items, answer, comment: "" };
      const about = "This is every one that fits the filter. One undo takes it all back.";
      if (!asks) return decide("answer", values, after);
      const title = `${capital(answer)} ${what}?`;
      ask({ title, about, action: `${capital(answer)} all` }, () => submit("answer", values));
    };
    const alone = { ...which, comment: "" };
    const move = () =>
      findPlace(`Move ${what}`, which, (to) => ["move", { ...alone, ...to }, after]);
    const reject = () => withdraw(what, alone, "Reject", after);
    const [isTerms, end] = [noun === "term", asks ? " all" : ""];
    return [
      button(`Accept${end}`, answer("accept", accepting), { key: "A" }),
      button(`Reject${end}`, isTerms ? reject : answer("reject", which), { key: "X" }),
      isTerms && button(`Move${end}`, move, { key: "M" }),
    ];
  }

  function controls() {
    const [them, row] = [[...ticked.values()], inHand()];
    const hidden = (key, action) => h("button", { hidden: true, "data-key": key, onclick: action });
    const ticking = (label) =>
      button(label, () => toggle(inHand()), { key: " ", disabled: !row?.keys, hidden: !label });
    const clearing = button("×", clear, { kind: "plain", "aria-label": "Clear the ticks" });
    if (carried.length)
      return [
        h("p", `Moving ${named(carried)}. Go to the new place.`),
        button("Put under this", () => put(carried, inHand()), {
          key: "v",
          kind: "primary",
          disabled: !isPlace(row),
        }),
        button("Cancel", clear),
      ];
    if (them.length) {
      const noun = them.some((each) => each.relation) ? "line" : "term";
      const [which, accepting] = [{ keys: termKeys(them) }, { keys: them.flatMap((x) => x.keys) }];
      const what = noun === "term" ? named(them) : counted(them.length, noun);
      return [
        h("p", `${counted(them.length, noun)} ticked`, clearing),
        tools(what, { which, accepting, noun, after: decided(them) }),
        ticking(""),
        hidden("x", pickUp),
      ];
    }
    if (all?.count) {
      const what = counted(all.count, all.noun);
      return [h("p", `${what} in all`), tools(what, { ...all, asks: true }), ticking("")];
    }
    return [
      ticking("Tick"),
      button("Pick up", pickUp, { key: "x", disabled: !row?.keys || Boolean(row.relation) }),
      button("Add", () => edits.addConcept(), { key: "N", title: "Add a concept" }),
    ];
  }

  function draw() {
    const lifted = new Set(carried.map((row) => row.id));
    rows().forEach((row, n) => {
      if (row.keys) list.children[n].ariaChecked = ticked.has(row.id);
      list.children[n].classList.toggle("lifted", lifted.has(row.id));
    });
    list.classList.toggle("ticking", ticked.size > 0);
    const state = JSON.stringify([[...ticked.values()], carried, inHand(), all]);
    if (state !== drawn) refill(element, controls());
    drawn = state;
  }

  const rowAt = (event) => rows()[[...list.children].indexOf(event.target.closest?.("li"))];
  const unmark = () => {
    clearTimeout(hover);
    list.querySelector(".dropping")?.classList.remove("dropping");
  };
  list.addEventListener("dragstart", (event) => {
    const row = rowAt(event);
    dragged = ticked.has(row?.id) ? [...ticked.values()] : [row].filter(Boolean);
    event.dataTransfer.setData("application/x-terms", named(dragged));
    event.dataTransfer.effectAllowed = "move";
  });
  for (const name of ["dragenter", "dragover"])
    list.addEventListener(name, (event) => {
      const [row, item] = [rowAt(event), event.target.closest?.("li")];
      const isOurs = event.dataTransfer.types.includes("application/x-terms");
      if (!isOurs || !isPlace(row) || dragged.some(({ id }) => id === row.id)) return unmark();
      event.preventDefault();
      if (item.classList.contains("dropping")) return;
      unmark();
      item.classList.add("dropping");
      hover = setTimeout(open, HOVER, row);
    });
  list.addEventListener("dragleave", (event) => !list.contains(event.relatedTarget) && unmark());
  list.addEventListener("dragend", unmark);
  list.addEventListener("drop", (event) => {
    event.preventDefault();
    unmark();
    if (isPlace(rowAt(event))) put(dragged, rowAt(event));
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !element.isConnected) return;
    if (!event.target.closest("dialog, input[type=search], .detail input, form")) clear();
  });

  /** `fitting` is all that the list's filter finds, if it has one. */
  function show(fitting) {
    all = fitting;
    // A ticked row stands for its place as that is now shown.
    for (const row of rows()) if (ticked.has(row.id)) ticked.set(row.id, row);
  }

  return { element, toggle, draw, show, untick: (id) => ticked.delete(id) };
}
