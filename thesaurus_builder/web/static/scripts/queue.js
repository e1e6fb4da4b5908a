// A list of things to decide beside a card for the one in hand.

import { attempt } from "./actions.js";
import { latest } from "./api.js";
import { button, empty, fill, h, markChosen, number, select, turnTo } from "./dom.js";
import { discardKeys } from "./typeahead.js";

export const SHOWING = {
  new: "To review",
  unsure: "Marked unsure",
  others: "Decided by others",
  all: "Everything",
};
const PAGE = 100;

/**
 * `paths` are those of the list and of a card. `row` and `card` draw what they answer;
 * `finished` is what to say when nothing is left.
 */
export function queue({ title, paths, filters, row, card, finished, choices = SHOWING }) {
  const [getList, getCard] = [latest(), latest()];
  const search = h("input", {
    type: "search",
    name: "text",
    placeholder: "Filter",
    "aria-label": "Filter",
    "data-key": "/",
  });
  const showing = select({ name: "showing", "aria-label": "Show" }, choices);
  const form = h("form.filters", h("div.pair", search, showing), filters);
  const count = h("span.quiet");
  const list = h("ul.rows", { role: "listbox", tabindex: 0, "aria-label": title });
  const detail = h("div.detail", h("p.empty", "Loading…"));
  const side = h("div.side", h("header", h("h1", title), count), form, list);
  let [rows, total, index, limit, drawn, inView] = [[], 0, 0, PAGE, "", ""];
  const handled = []; // keys that have left the list, so that an undo can lead back to one

  const values = () => Object.fromEntries(new FormData(form));
  const blind = () => showing.value === "others"; // a second opinion is given unprompted

  async function refresh() {
    const answer = await getList(paths.list, { ...values(), limit }).catch(withdraw);
    if (!answer) return;
    const neighbour = (rows[index + 1] ?? rows[index - 1])?.key;
    const [before, inHand] = [new Set(rows.map((each) => each.key)), rows[index]?.key];
    ({ rows, count: total } = answer);
    const place = (key) => rows.findIndex((each) => each.key === key);
    const back = handled.findLast((key) => !before.has(key) && place(key) >= 0);
    if (inHand && place(inHand) < 0) handled.push(inHand);
    index = place(back ?? inHand) >= 0 ? place(back ?? inHand) : Math.min(index, rows.length - 1);
    const foreseen = [inHand, back, neighbour];
    // Keys typed ahead were meant for the row that stood next, and for no other.
    if (inHand && rows.length && !foreseen.includes(rows[index]?.key)) discardKeys();
    count.textContent = number(total);
    const option = (each, n) =>
      h(
        "li",
        { role: "option", id: `row-${n}`, onclick: () => attempt(() => choose(n)) },
        row(each, blind()),
      );
    const more = total > rows.length && h("li.more", { role: "none" }, button("Show more", extend));
    fill(list, rows.map(option), more).hidden = !rows.length;
    await choose(Math.max(index, 0));
  }

  /** Nothing is left to answer that may have been answered already. */
  function withdraw(error) {
    [rows, total, drawn] = [[], 0, ""];
    for (const part of [count, list]) fill(part);
    fill(detail, empty("The list cannot be shown", error.message));
    throw error;
  }

  async function choose(n) {
    index = n;
    markChosen(list, n);
    if (!rows.length) {
      drawn = "";
      const filtered = [...form.querySelectorAll("input")].some((x) => x.value !== x.defaultValue);
      if (showing.value === "new" && !filtered) return fill(detail, finished());
      return fill(detail, empty("Nothing here", "Nothing fits these filters."));
    }
    const { key } = rows[n];
    const answer = await getCard(paths.card, { ...values(), key });
    // The same card is left as it is, with whatever has been typed into it.
    const state = JSON.stringify([answer, showing.value]);
    if (!answer || state === drawn) return;
    drawn = state;
    turnTo(detail, card(answer, { blind: blind() }));
    if (key !== inView) detail.scrollTop = 0;
    inView = key;
  }

  function extend() {
    limit += PAGE;
    attempt(refresh);
  }

  function restart() {
    [rows, index, limit, handled.length] = [[], 0, PAGE, 0];
    attempt(refresh);
  }

  form.addEventListener("input", restart);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    list.focus();
  });

  return {
    element: h("div.split", side, detail),
    refresh,
    move(step) {
      if (index + step >= rows.length && total > rows.length) extend();
      else if (rows[index + step]) attempt(() => choose(index + step));
    },
  };
}
