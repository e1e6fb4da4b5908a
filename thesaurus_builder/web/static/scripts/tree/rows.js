// One row of the tree or of a list.

import { h, meter, number, percent } from "../dom.js";
import { statusDot, tag } from "../evidence.js";

const KINDS = { generic: "kind", partitive: "part", instance: "instance" };
const TITLES = { proposed: "A proposed translation", missing: "Not translated yet" };

function text({ kind, label, matched, relation, other }) {
  if (kind === "array") return h("em.quiet", `<${label}>`);
  if (relation === "DEF") return [label, h("span.quiet", ` ${other}`)];
  if (relation) return [label, " ", tag(relation), " ", other];
  return [matched && matched !== label && h("span.quiet", `${matched} → `), label];
}

function figure(row) {
  if (row.confidence != null) return h("small", percent(row.confidence));
  if (row.status === "candidate") return h("small", "candidate");
  if (row.flat) return row.path?.length > 0 && h("small.place", row.path.at(-1));
  if (!row.total || row.kind === "array") return null;
  if (row.kind === "group") return h("small", number(row.total));
  return row.level ? h("small", `${number(row.done)}/${number(row.total)}`) : meter(row);
}

let drawn = 0;

/** Each action is given the position that the row has when it is clicked. */
export function rowElement(row, { choose, toggle, tick }) {
  const { kind, level = 0, keys, status, flat } = row;
  const alone = (action) => (event) => {
    event.stopPropagation();
    action([...element.parentNode.children].indexOf(element), event);
  };
  const opens = !flat && row.total > 0 && kind !== "array";
  const element = h(
    "li",
    {
      role: "treeitem",
      id: `node-${++drawn}`,
      class: !flat && !level && row.total > 0 && "top",
      draggable: keys && !row.relation && "true",
      "aria-level": level + 1,
      "aria-expanded": opens ? row.is_open : null,
      onclick: alone(choose),
    },
    keys ? h("span.box", { onclick: alone(tick), title: "Tick (Space)" }) : h("span.box.none"),
    !flat && h("span.twist", { onclick: alone(opens ? toggle : choose) }),
    status && !row.isBlind && statusDot(status),
    h(
      "span.text",
      { lang: row.lang, class: row.translation, title: TITLES[row.translation] },
      text(row),
    ),
    KINDS[row.tag] && h("small.kind", KINDS[row.tag]),
    figure(row),
  );
  element.style.setProperty("--level", Math.min(level, 10));
  return element;
}
