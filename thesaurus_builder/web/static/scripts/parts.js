// Headings, fields, tables and lists that several screens share.

import { session } from "./api.js";
import { field, h, keyHint, number, select } from "./dom.js";

export const heading = (title, ...about) => h("header", h("h1", title), h("p.quiet", about));

export const screenLink = (name, text) => h("a", { href: `#${name}` }, text);

const STEPS = {
  outline: "Settle the outline",
  tree: "Work through the branches",
  clusters: "Judge the clusters",
  release: "Go on to the release",
};

export const nextStep = (name) =>
  h("a.step", { href: `#${name}`, "data-key": "Enter" }, STEPS[name], keyHint("Enter"));

export const hinted = (label, control, hint) =>
  h("div.hinted", field(label, control), h("small.quiet", hint));

export const numberField = (label, name, properties) =>
  field(label, h("input", { type: "number", name, min: 0, ...properties }));

/** The choice between the queue's own order and the method's. */
export const orderField = () =>
  field(
    "Order",
    select(
      { name: "order" },
      { likeliest: "Likeliest relation first", closest: "Closest first, for a study" },
    ),
  );

export const checkbox = (label, properties) =>
  h("label.check", h("input", { type: "checkbox", ...properties }), label);

export function table(header, rows) {
  const cell = (value) =>
    typeof value === "number" ? h("td.number", number(value)) : h("td", value);
  const title = (text, n) => h("th", { class: typeof rows[0]?.[n] === "number" && "number" }, text);
  const body = rows.map((row) => h("tr", row.map(cell)));
  return h("div.scroll", h("table.listing.wrapping", h("tr", header.map(title)), body));
}

export const bullets = (rows) =>
  h(
    "ul.bullets",
    rows.map((row) => h("li", row)),
  );

/** A list that opens under its title. The server sends the first `rows` of `count`. */
export function fold(title, { rows, count = rows.length }, { about, header, ...properties } = {}) {
  if (!count) return null;
  return h(
    "details.fold",
    properties,
    h("summary", title, " ", h("span.chip", number(count))),
    about && h("p.quiet", about),
    h("div.folded", header ? table(header, rows) : bullets(rows)),
    count > rows.length && h("p.quiet", `The first ${number(rows.length)} are shown.`),
  );
}

export function figures(pairs) {
  const figure = ([value, label]) => h("p", h("strong", number(value)), h("span.quiet", label));
  return h("div.figures", pairs.map(figure));
}

/** Says so if the draft is older than what it is made from. */
export function reminder() {
  const { stage, changed, building } = session.status;
  if (stage !== "drafted" || !changed || building) return null;
  const again = screenLink("build", "build again");
  return h("p.banner", "Your changes are saved. To have them in the draft, ", again, ".");
}
