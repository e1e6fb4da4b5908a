// The queue of clusters, each with its evidence.

import { get } from "../api.js";
import { askButton, assistantPanel } from "../assistant.js";
import { capital, field, fill, h, optionsOf, section, select } from "../dom.js";
import { answers, conceptAddress, sentences, statusDot, tag } from "../evidence.js";
import { judging } from "../judging.js";
import { nextStep, numberField, orderField } from "../parts.js";
import { dendrogram } from "../pictures.js";
import { queue } from "../queue.js";

const TERMS_SHOWN = 24;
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
  const asking = askButton("Ask the assistant for their concept", about, {
    key: "m",
    kind: "small",
  });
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
    judging(cluster, method),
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
      fill(schemes, optionsOf(method.schemes, method.scheme));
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
