// The dialog in which typing finds a term of the thesaurus.

import { latest } from "../api.js";
import { ask, textInput } from "../dialogs.js";
import { fill, h, markChosen } from "../dom.js";

export function whereIs({ path = [], is_unplaced }) {
  if (path.length) return `in ${[...(is_unplaced ? ["Unplaced"] : []), ...path].join(" › ")}`;
  return { true: "unplaced", false: "top concept" }[is_unplaced] ?? "";
}

/**
 * `offers` are listed until something is typed, and `extras(text, hits)` after either. An option
 * is {label, hint, values}. `choose` is given the `values` of the one that is taken.
 */
export function find({ title, about, action, offers, except = [], extras = () => [] }, choose) {
  const search = latest();
  const list = h("ul.rows.options", { role: "listbox", id: "found", "aria-label": "Terms" });
  const input = textInput("other", {
    role: "combobox",
    placeholder: "Type to find a term",
    "aria-label": "Find a term",
    "aria-controls": "found",
  });
  let [options, index, listedFor, isPicked] = [[], 0, "", false];

  function mark(n) {
    index = n;
    markChosen(list, n, input);
  }

  function show(terms, text) {
    const usable = terms.filter(({ id, status }) => status !== "withdrawn" && !except.includes(id));
    const picked = isPicked && JSON.stringify(options[index]?.values);
    options = usable.map((term) => ({ ...term, values: { other: term.id } }));
    options.push(...extras(text, terms));
    const take = (n) => () => {
      isPicked = true;
      mark(n);
      input.form.requestSubmit();
    };
    const option = ({ label, matched = label, kind, hint, ...place }, n) =>
      h(
        "li",
        { role: "option", id: `found-${n}`, class: kind, onclick: take(n) },
        h("strong", matched !== label && h("span.quiet", `${matched} → `), label),
        h("span.text.quiet", hint ?? whereIs(place)),
      );
    fill(list, options.map(option));
    [list.hidden, input.ariaExpanded, listedFor] = [!options.length, options.length > 0, text];
    mark(picked ? options.findIndex(({ values }) => JSON.stringify(values) === picked) : 0);
  }

  input.addEventListener("input", async () => {
    const text = input.value.trim();
    isPicked = false;
    const hits = await search("search", { text, limit: 12 }).catch(() => null);
    if (hits && text === input.value.trim()) show(text ? hits : offers, text);
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !options.length) return;
    event.preventDefault();
    isPicked = true;
    mark((index + step + options.length) % options.length);
  });

  // Enter takes only an option that has been shown. Typed ahead of those, it takes the very name.
  ask({ title, about, action, content: [input, list], wide: true }, () => {
    const text = input.value.trim();
    const option = (isPicked || text === listedFor) && options[index];
    if (!option && !text) throw new Error("Type a term, or choose one.");
    return choose(option ? option.values : { other: text });
  });
  show(offers, "");
}
