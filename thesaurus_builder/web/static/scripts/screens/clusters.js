// Evaluating clusters: a letter chooses the type, and a score or Enter records it.

import { decide, tell } from "../actions.js";
import { get } from "../api.js";
import { askButton, assistantPanel } from "../assistant.js";
import { termInput, textInput } from "../dialogs.js";
import { button, capital, field, fill, h, keyHint, section, select } from "../dom.js";
import { answers, conceptAddress, sentences, statusDot, tag } from "../evidence.js";
import { nextStep } from "../parts.js";
import { dendrogram } from "../pictures.js";
import { numberField, queue } from "../queue.js";
import { discardKeys } from "../typeahead.js";

const TERMS_SHOWN = 24;
const PAIR_RELATIONS = {
  RT: "RT is related to",
  BT: "BT has the broader term",
  NT: "NT has the narrower term",
  USE: "USE is replaced by",
  UF: "UF is preferred to",
};
/** The choice between the queue's own order and the method's. */
export const orderField = () =>
  field(
    "Order",
    select(
      { name: "order" },
      { likeliest: "Likeliest relation first", closest: "Closest first, for a study" },
    ),
  );
let method;

const row = ({ title, answer }, blind) => [
  !blind && statusDot(answer ? "accepted" : "suggested"),
  h("span.text", title),
  !blind && answer && h("small", answer.split(":")[0]),
];

function group(cluster, terms, n) {
  const merging = (term) => terms.length > 1 && cluster.pair.includes(term);
  const shown = terms.filter((term, at) => at < TERMS_SHOWN || merging(term));
  const chip = (term) =>
    h(
      "a",
      { href: conceptAddress(cluster.ids[term]), class: merging(term) && "merging", tabindex: -1 },
      term,
    );
  const rest = terms.length - shown.length;
  const more = rest > 0 && h("span.quiet", { title: terms.join("; ") }, `and ${rest} more`);
  return h(
    `div.group.term-${n}`,
    { role: "group", "aria-label": n ? "Second group" : "First group" },
    shown.map(chip),
    more,
  );
}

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

function judging(cluster) {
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
      const value = [start, suggested].find((each) => each.type === chosen)?.concept;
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
    if (event.detail) document.getElementById("screen").focus(); // after a click, Enter records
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
  bar.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input, select")) return;
    event.preventDefault();
    document.getElementById("screen").focus();
  });
  return bar;
}

function referenceLine({ relation }) {
  if (!relation) return h("p.quiet", "It relates no term of one group to a term of the other.");
  const [name, first, second] = relation;
  return h(
    "p",
    first,
    " ",
    name === "shared BT" ? "shares a broader term with" : tag(name),
    " ",
    second,
  );
}

function card(cluster, { blind }) {
  const { first_group, second_group, pair, suggested, together } = cluster;
  const { word } = method.types.find(({ letter }) => letter === suggested.type);
  const suggestion = [
    h("strong", capital(word), suggested.concept && `: ${suggested.concept}`),
    ". ",
    suggested.reason,
  ];
  const about = { cluster: cluster.key, scheme: cluster.scheme };
  const asking = askButton("Ask the assistant for their concept", about, { key: "m", kind: "small" });
  return [
    h(
      "div.card",
      h(
        "header.title",
        h("p.crumbs", `Cluster ${cluster.number} · distance ${cluster.distance.toFixed(2)}`),
        h("h2.ask", "How are the two groups related?"),
      ),
      h(
        "div.groups",
        group(cluster, first_group, 0),
        h("span.plus", "+"),
        group(cluster, second_group, 1),
      ),
      h(
        "div.columns.wide-first",
        together.length
          ? section("Together in the documents", sentences(together))
          : section(
              "In the documents",
              h("p.quiet", `No one sentence has both “${pair[0]}” and “${pair[1]}”.`),
              cluster.apart.map((quotes, n) => sentences(quotes, n)),
            ),
        h(
          "div.stack",
          section("Suggested type", h("p", suggestion), !cluster.assisted.length && asking),
          assistantPanel(cluster.assisted),
          !blind && answers(cluster.answers),
          section("Dendrogram", dendrogram(cluster.dendrogram)),
          cluster.reference && section("In the reference", referenceLine(cluster.reference)),
        ),
      ),
    ),
    judging(cluster),
  ];
}

function open() {
  const schemes = select({ name: "scheme" }, []);
  const top = numberField("Top", "top", { value: 50, min: 1, step: "any" });
  const finished = () =>
    h(
      "div.empty",
      h("h2", "These clusters have all been judged"),
      h("p", "Raise “Top” for more of them, or choose another scheme."),
      h("div.buttons", nextStep("release")),
    );
  const filters = [h("div.pair.narrow-last", field("Scheme", schemes), top), orderField()];
  const screen = queue({
    title: "Clusters",
    paths: { list: "clusters", card: "cluster" },
    filters,
    row,
    card,
    finished,
  });
  async function refresh() {
    if (!method) {
      method = await get("method");
      fill(schemes, [...select({}, method.schemes).children]).value = method.scheme;
    }
    await screen.refresh();
  }
  return { ...screen, refresh };
}

export default {
  name: "clusters",
  title: "Clusters",
  key: "C",
  group: "Review",
  step: 3,
  open,
};
