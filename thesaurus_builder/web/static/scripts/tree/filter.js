// The tab that lists terms, links or definitions by branch, confidence and who has answered.

import { get } from "../api.js";
import { termInput } from "../dialogs.js";
import { field, h, leaveOnEnter, select } from "../dom.js";
import { numberField } from "../parts.js";
import { SHOWING } from "../queue.js";

const KINDS = {
  terms: "Terms",
  links: "All links",
  "links BT": "BT",
  "links RT": "RT",
  "links UF": "UF",
  notes: "Definitions",
};
const NOUNS = { terms: "term", links: "link", notes: "definition" };

export function filterForm(onChange) {
  const element = h(
    "form.filtering",
    { hidden: true },
    h(
      "div.pair",
      select({ name: "listing", "aria-label": "List" }, KINDS),
      select({ name: "showing", "aria-label": "Show" }, SHOWING),
    ),
    h(
      "div.pair",
      field("Branch or group", termInput("branch")),
      numberField("From %", "at_least", { max: 100, placeholder: 0 }),
      numberField("To %", "at_most", { max: 100, placeholder: 100 }),
    ),
  );
  element.addEventListener("input", (event) => event.target.name !== "branch" && onChange());
  element.addEventListener("change", (event) => event.target.name === "branch" && onChange());
  element.addEventListener("submit", (event) => event.preventDefault());
  element.addEventListener("keydown", leaveOnEnter);

  async function load(text, limit) {
    const { listing, ...rest } = Object.fromEntries(new FormData(element));
    const [kind, relation = ""] = listing.split(" ");
    const values = { ...rest, text, kind, relation };
    const { rows, count } = await get("queue", { ...values, limit });
    const isBlind = values.showing === "others"; // a second opinion is given unprompted
    const row = (item) => ({
      ...item,
      ...(item.relation || isBlind
        ? { kind: "item", id: item.key }
        : { kind: "concept", id: item.concepts[0] }),
      label: item.term,
      keys: [item.key],
      isBlind,
    });
    const all = { which: { ...values, count }, count, noun: NOUNS[kind] };
    return { rows: rows.map(row), has_more: count > rows.length, all };
  }

  return { element, load };
}
