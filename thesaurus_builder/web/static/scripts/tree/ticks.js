// A suggested UF, link or definition as a tick.

import { h, keyHint, percent } from "../dom.js";
import { byModel, reasons, tag } from "../evidence.js";

export function tickBox(line, key) {
  const box = h("input", {
    type: "checkbox",
    name: "line",
    value: line.key,
    checked: line.is_ticked,
    "data-due": line.is_due,
    "data-key": key,
    "data-place": line.key,
  });
  return h(
    "label.tick",
    { title: reasons(line), class: line.tag.toLowerCase() },
    box,
    tag(line.kind === "scopeNote" ? "SN" : (line.full_tag ?? line.tag)),
    h(
      "span.text",
      line.text,
      line.id && h("small.quiet", ` ${percent(line.confidence)}`),
      byModel(line),
    ),
    key && keyHint(key),
  );
}

/** A line that is not yet due stays a suggestion if it is left unticked. */
export function tickedLines(element) {
  const boxes = [...element.querySelectorAll("input[name=line]:not(:disabled)")];
  const keys = (test) => boxes.filter(test).map((box) => box.value);
  return {
    accept: keys((box) => box.checked),
    reject: keys((box) => !box.checked && "due" in box.dataset),
  };
}
