// The bar that judges a cluster: a letter chooses the type, and a score or Enter records it.

import { decide, tell } from "./actions.js";
import { termInput, textInput } from "./dialogs.js";
import {
  button,
  capital,
  field,
  fill,
  focusScreen,
  h,
  keyHint,
  leaveOnEnter,
  select,
} from "./dom.js";
import { discardKeys } from "./typeahead.js";

const PAIR_RELATIONS = {
  RT: "RT is related to",
  BT: "BT has the broader term",
  NT: "NT has the narrower term",
  USE: "USE is replaced by",
  UF: "UF is preferred to",
};

/** The links of a partial cluster, pair by pair. */
function pairings(cluster, terms) {
  const list = h("div.pairings");
  const add = ([term, relation, other]) => {
    const line = h(
      "div.pairing",
      select({ name: "term", "aria-label": "Term" }, terms, term),
      select({ name: "relation", "aria-label": "Relation" }, PAIR_RELATIONS, relation),
      select({ name: "other", "aria-label": "Other term" }, terms, other),
      button("×", () => line.remove(), { kind: "plain", "aria-label": "Remove this link" }),
    );
    list.append(line);
    return line;
  };
  const merging = [cluster.pair[0], "RT", cluster.pair[1]];
  (cluster.own?.type === "f" ? cluster.own.links : [merging]).forEach(add);
  const read = (line) =>
    Object.fromEntries([...line.querySelectorAll("select")].map((x) => [x.name, x.value]));
  const more = button("Add a pair", () => add(merging).firstChild.focus(), {
    key: "p",
    kind: "small",
  });
  return { element: h("div.pairs", list, more), links: () => [...list.children].map(read) };
}

/** `method` has the types and scores to choose from. */
export function judging(cluster, method) {
  const { first_group, second_group, pair, suggested, own } = cluster;
  const terms = [...first_group, ...second_group];
  const start = own && own.type !== "unsure" ? own : suggested;
  const partial = pairings(cluster, terms);
  const naming = h("div.naming");
  const explanation = textInput("explanation", {
    value: own?.explanation,
    placeholder: "Optional",
    "data-key": "x",
  });
  let [type, named] = [];
  let untouched = false; // the type's letter has put the focus in the name, and nothing has followed

  function choose(chosen, byUser) {
    // Again, it steps through the terms that could be meant.
    if (chosen === type && named?.matches("select"))
      named.selectedIndex = (named.selectedIndex + 1) % named.length;
    else if (chosen !== type) {
      const { names } = method.types.find(({ letter }) => letter === chosen);
      const given = [start, suggested].find((each) => each.type === chosen)?.concept;
      const value = given || ("de".includes(chosen) ? cluster.assisted[0]?.text : given);
      const choices = value && !terms.includes(value) && start === own ? [value, ...terms] : terms;
      const control = "ac".includes(chosen)
        ? select({ name: "concept" }, choices, value)
        : termInput("concept", { value });
      const hint = keyHint(chosen);
      fill(
        naming,
        names ? field([capital(names), hint], control) : chosen === "f" && partial.element,
      );
      named = naming.querySelector("[name=concept]");
    }
    untouched = Boolean(byUser && named?.matches("input"));
    if (untouched) named.select();
    type = chosen;
    for (const option of types) option.ariaPressed = option.dataset.key === type;
  }

  function record(values) {
    if (!values.type && named && /^[1-5]?$/.test(named.value.trim())) {
      named.select();
      discardKeys();
      return tell("warning", "Name the concept first.");
    }
    const said = {
      type,
      concept: named?.value,
      explanation: explanation.value,
      links: partial.links(),
    };
    decide("judge", { first_group, second_group, pair, ...said, ...values });
  }

  const chooser = (letter) => (event) => {
    if (event.detail) focusScreen(); // after a click, Enter records
    choose(letter, true);
  };
  const types = method.types.map(({ letter, word, meaning }) =>
    button([h("strong", capital(word)), h("small", meaning)], chooser(letter), {
      key: letter,
      kind: letter === suggested.type && "suggested",
    }),
  );
  const scores = Object.entries(method.scores).map(([score, meaning]) =>
    button(score, () => record({ score }), {
      "data-key": score,
      title: capital(meaning),
      "aria-label": `Score ${score}: ${meaning}`,
      kind: "primary",
    }),
  );
  choose(start.type);
  const bar = h(
    "div.bar",
    h("div.types", { role: "group", "aria-label": "Type" }, types),
    h("div.fields", naming, field(["Explanation", keyHint("x")], explanation)),
    h(
      "div.buttons",
      h(
        "div.scale",
        h("span.quiet", "Score: unrelated"),
        h("div.scores", scores),
        h("span.quiet", "closely related"),
      ),
      button("No score", () => record({}), { key: "Enter" }),
      button("Unsure", () => record({ type: "unsure" }), { key: "u" }),
    ),
  );
  // A score straight after the type is a score, as it is for the types that need no name.
  naming.addEventListener("pointerdown", () => (untouched = false));
  naming.addEventListener("input", () => (untouched = false));
  naming.addEventListener("keydown", (event) => {
    const isScore = untouched && event.key in method.scores;
    if (event.key !== "Shift") untouched = false; // some keyboards need it for digits
    if (!isScore) return;
    event.preventDefault();
    record({ score: event.key });
  });
  // Enter ends a field, so that the next key can be the score.
  bar.addEventListener("keydown", leaveOnEnter);
  return bar;
}
