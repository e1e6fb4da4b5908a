// A concept among its neighbours, and a cluster's dendrogram.

import { svg } from "./dom.js";
import { conceptAddress } from "./evidence.js";

const short = (text, most) =>
  [...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text;

/** Broader terms to the left, narrower to the right, and related ones below. */
export function neighbours(concept) {
  const [width, box, step] = [620, 184, 32];
  const some = (name, most) => {
    const lines = concept.lines.filter((line) => line.tag === name);
    if (lines.length <= most) return lines;
    return [...lines.slice(0, most - 1), { text: `${lines.length - most + 1} more`, tag: name }];
  };
  const [broader, narrower, related] = [some("BT", 5), some("NT", 7), some("RT", 9)];
  const tall = Math.max(broader.length, narrower.length, 1) * step;
  const centre = { x: width / 2, y: 22 + tall / 2 };
  const column = (lines, x) =>
    lines.map((line, n) => ({ line, x, y: centre.y + (n - (lines.length - 1) / 2) * step }));
  const below = related.map((line, n) => {
    const across = Math.min(3, related.length - n + (n % 3));
    return {
      line,
      x: centre.x + ((n % 3) - (across - 1) / 2) * (box + 12),
      y: tall + 76 + Math.floor(n / 3) * step,
    };
  });
  const placed = [
    ...column(broader, box / 2 + 1),
    ...column(narrower, width - box / 2 - 1),
    ...below,
  ];

  function edge({ line, x, y }) {
    const side = Math.sign(x - centre.x);
    const [from, to] = [centre.x + side * 84, x - (side * box) / 2];
    const middle = (from + to) / 2;
    const d =
      line.tag === "RT"
        ? `M${centre.x} ${centre.y}V${tall + 30}C${centre.x} ${tall + 58} ${x} ${tall + 36} ${x} ${tall + 66}V${y}`
        : `M${from} ${centre.y}C${middle} ${centre.y} ${middle} ${y} ${to} ${y}`;
    return svg("path.edge", { d, class: line.status });
  }

  function node({ line, x, y }, wide = box) {
    const shape = [
      svg("title", line.text),
      svg("rect", { x: x - wide / 2, y: y - 13, width: wide, height: 26, rx: 13 }),
      svg("text", { x, y: y + 4.5 }, short(line.text, wide / 7)),
    ];
    const link = line.id && { href: conceptAddress(line.id), tabindex: -1 };
    return svg(
      `${link ? "a" : "g"}.node.${line.tag.toLowerCase()}`,
      { ...link, class: line.status },
      shape,
    );
  }

  const caption = (lines, text, x, y) => lines.length > 0 && svg("text.caption", { x, y }, text);
  const height = Math.max(centre.y, ...placed.map(({ y }) => y)) + (related.length ? 38 : 18);
  return svg(
    "svg.picture",
    {
      viewBox: `0 0 ${width} ${height}`,
      role: "group",
      "aria-label": `The neighbours of ${concept.label}`,
    },
    placed.map(edge),
    placed.map((place) => node(place)),
    node({ line: { text: concept.label, tag: "self" }, ...centre }, 176),
    caption(broader, "Broader", box / 2, centre.y - (broader.length * step) / 2 - 6),
    caption(narrower, "Narrower", width - box / 2, centre.y - (narrower.length * step) / 2 - 6),
    caption(related, "Related", centre.x, height - 6),
  );
}

/** Distance runs from 0 at the terms to 1 at the right. The merge in hand is the last. */
export function dendrogram(root) {
  const [width, left, step] = [420, 200, 24];
  const at = (distance) => left + distance * (width - left - 14);
  const shapes = [];
  let leaves = 0;

  function place(node, group) {
    if (!node.children) {
      const y = 14 + leaves++ * step;
      const more = node.terms.length > 1 ? ` +${node.terms.length - 1}` : "";
      const label = short(node.terms[0], 29 - more.length) + more;
      shapes.push(
        svg(
          `text.leaf.${group}`,
          { x: left - 8, y: y + 4 },
          svg("title", node.terms.join("; ")),
          label,
        ),
      );
      return { x: left, y };
    }
    const [a, b] = node.children.map((child, n) => place(child, group ?? `term-${n}`));
    const x = at(node.distance);
    shapes.push(svg(`path.branch.${group ?? "last"}`, { d: `M${a.x} ${a.y}H${x}V${b.y}H${b.x}` }));
    return { x, y: (a.y + b.y) / 2 };
  }

  const top = place(root);
  const base = leaves * step + 6;
  return svg(
    "svg.picture.dendrogram",
    { viewBox: `0 0 ${width} ${base + 20}`, role: "img", "aria-label": "The cluster's dendrogram" },
    [0, 0.25, 0.5, 0.75, 1].map((distance) => [
      svg("path.grid", { d: `M${at(distance)} 2V${base}` }),
      svg("text.tick", { x: at(distance), y: base + 14 }, String(distance)),
    ]),
    svg("text.tick.axis", { x: left - 14, y: base + 14 }, "distance"),
    shapes,
    svg("circle.joint", { cx: top.x, cy: top.y, r: 4 }),
  );
}
