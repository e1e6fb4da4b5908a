// The thesaurus as a searcher meets it: the documents by the tree, and a search that uses its links.

import { attempt } from "../actions.js";
import { get, latest, session } from "../api.js";
import { termInput } from "../dialogs.js";
import { button, counted, empty, fill, h, number, refill, section } from "../dom.js";
import { conceptLink } from "../evidence.js";
import { hitList, searchAddress, searchLink, summary, whileTagging } from "../hits.js";
import { checkbox } from "../parts.js";

const AT_ONCE = 200;
const links = (concepts) => concepts.map((one, n) => [n > 0 && ", ", searchLink(one)]);

function expansion({ id, label, synonyms, below, BT, NT, RT }, withNarrower) {
  const more = below > NT.length && ` (${counted(below, "concept")} in all)`;
  const rows = [
    ["Also found as", synonyms.length > 0 && synonyms.join(", ")],
    [withNarrower ? "Including" : "Narrower", NT.length > 0 && [links(NT), more]],
    ["Broader", BT.length > 0 && links(BT)],
    ["See also", RT.length > 0 && links(RT)],
  ].filter(([, content]) => content);
  return h(
    "section.panel",
    h("div.buttons", h("h2.grow", label), h("small", conceptLink(id, "Open its entry"))),
    rows.length > 0 &&
      h(
        "dl.expansion",
        rows.map(([name, content]) => [h("dt", name), h("dd", content)]),
      ),
  );
}

function results(found, query) {
  if (!found.terms.length) {
    const similar = found.similar.length
      ? ["Did you mean ", links(found.similar), "?"]
      : "If searchers would type it, add it as a concept or a UF.";
    return empty(`The thesaurus has no “${query.text}”`, similar);
  }
  return [
    found.terms.map((term) => expansion(term, query.narrower)),
    found.ignored.length > 0 &&
      h("p.caution", `Not in the thesaurus, and so not searched for: ${found.ignored.join(", ")}`),
    section(summary(found), hitList(found, query)),
  ];
}

function open() {
  const [getHits, levels, opened, limits] = [latest(), new Map(), new Set(), new Map()];
  const [tree, state, body] = [h("ul.branches"), h("p.quiet"), h("div.stack")];
  const [input, offers] = termInput("query", {
    type: "search",
    placeholder: "Search the documents",
    "aria-label": "Search the documents",
    "data-key": "/",
    class: "grow",
    maxlength: 500,
  });
  const narrower = checkbox("With narrower terms", { checked: true, "data-key": "n" });
  let [asked, version] = [{}, null];

  async function level(under) {
    if (!levels.has(under))
      levels.set(under, await get("tagging/branches", { under, as_it_was: true }));
    return levels.get(under);
  }

  const redraw = (change) => () => attempt(() => (change(), drawTree()));

  async function branch({ id, label, documents, opens }, trail) {
    const isOpen = opens && opened.has(id) && !trail.includes(id);
    const turn = redraw(() => opened.delete(id) || opened.add(id));
    const properties = {
      kind: "plain",
      "aria-expanded": isOpen,
      "aria-label": `Under ${label}`,
      "data-place": `under ${id}`,
    };
    const link = {
      href: searchAddress(id),
      "aria-current": id === asked.concept ? "true" : null,
      "data-place": id,
    };
    return h(
      "li",
      h(
        "div",
        opens ? button(isOpen ? "▾" : "▸", turn, properties) : h("span"),
        h("a", link, label, h("small.quiet", number(documents))),
      ),
      isOpen && h("ul.branches", await branches([...trail, id])),
    );
  }

  async function branches(trail) {
    const under = trail.at(-1) ?? "";
    const [all, most] = [await level(under), limits.get(under) ?? AT_ONCE];
    const more = button(
      "Show more",
      redraw(() => limits.set(under, most + AT_ONCE)),
      { kind: "small" },
    );
    const rows = await Promise.all(all.slice(0, most).map((one) => branch(one, trail)));
    return [rows, all.length > most && h("li", more)];
  }

  const drawTree = async () => refill(tree, await branches([]));

  async function refresh() {
    const query = { ...asked, narrower: narrower.firstChild.checked };
    const isCurrent = String(session.status.version) === version;
    const found = await whileTagging(state, () =>
      getHits("tagging/search", { ...query, as_it_was: isCurrent }),
    );
    if (!found) return;
    if (!isCurrent) levels.clear();
    version = String(session.status.version);
    const advice =
      "Choose a branch, or type what a searcher would. The thesaurus adds its UF and narrower terms.";
    fill(
      body,
      query.concept || query.text ? results(found, query) : empty("Try it as a searcher", advice),
    );
    for (const id of found.terms[0]?.trail ?? []) opened.add(id);
    await drawTree();
  }

  function show(concept) {
    if (!concept) return;
    asked = { concept };
    input.value = "";
    opened.add(concept);
  }

  function submit(event) {
    event.preventDefault();
    asked = { text: input.value.trim() };
    history.replaceState(null, "", "#search");
    attempt(refresh);
  }

  narrower.addEventListener("change", () => attempt(refresh));
  const form = h(
    "form.buttons",
    { role: "search", onsubmit: submit },
    input,
    offers,
    h("button.primary", { type: "submit" }, "Search"),
    narrower,
  );
  const side = h(
    "div.side",
    h("header", h("h1", "Search"), h("small.quiet", "Documents tagged")),
    tree,
  );
  const element = h("div.split", side, h("div.detail", h("div.card", form, state, body)));
  return { element, refresh, show };
}

export default { name: "search", title: "Search", key: "Q", group: "Try out", open };
