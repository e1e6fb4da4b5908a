// Choosing among the project's languages.

import { session } from "./api.js";
import { fill, h } from "./dom.js";

const NAMES = new Intl.DisplayNames(["en"], { type: "language" });

export function languageName(tag) {
  try {
    return NAMES.of(tag);
  } catch {
    return tag; // an inherited tag may be malformed
  }
}

/** `first` is the number of the one that is chosen at first. `draw` follows the settings. */
export function languageChoice(properties, first = 0) {
  const element = h("select", properties);
  let drawn = "";
  function draw() {
    const { languages } = session.status;
    if (String(languages) === drawn) return;
    const chosen = languages.includes(element.value) ? element.value : languages[first];
    const option = (value) =>
      h("option", { value, selected: value === chosen }, languageName(value));
    fill(element, languages.map(option));
    element.hidden = languages.length < 2;
    drawn = String(languages);
  }
  return { element, draw, value: () => element.value };
}
