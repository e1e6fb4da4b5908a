// The searchable tree, beside the entry of the concept in hand.

import { attempt } from "../actions.js";
import { latest, post } from "../api.js";
import { button, counted, empty, fill, h, number, refill, select, turnTo } from "../dom.js";
import * as edits from "../edits.js";
import { entry } from "../entry.js";
import { conceptAddress, statusDot } from "../evidence.js";

function open() {
  const [getTree, getHits, getConcept] = [latest(post), latest(), latest()];
  const search = h("input", {
    type: "search",
    placeholder: "Search",
    "aria-label": "Search",
    "data-key": "/",
  });
  const arrangement = select(
    { "aria-label": "Arrange by" },
    { tops: "Hierarchy", groups: "Groups" },
  );
  const list = h("ul.rows.tree", { role: "tree", tabindex: 0, "aria-label": "Concepts" });
  const [detail, count] = [h("div.detail"), h("span.quiet")];
  const expanded = new Set();
  let [rows, index, more, wanted, reveal, shown] = [[], -1, 0, "", false, ""];
  let [trail, shownAt] = [[], ""];
  let group = null; // the one in hand, which stays so when the list shows something else

  function flatten({ nodes, start = 0, count = nodes.length }, under, above = []) {
    const level = above.length;
    const listed = nodes.flatMap((node) => {
      const isOpen = expanded.has(node.id) && node.size > 0 && !above.includes(node.id);
      const inner =
        isOpen && under[node.id] ? flatten(under[node.id], under, [...above, node.id]) : [];
      return [{ ...node, level, isOpen }, ...inner];
    });
    const leftOut = (size, word) => (size ? [{ label: `${number(size)} ${word}…`, level }] : []);
    const rest = count - start - nodes.length;
    return [...leftOut(start, "earlier"), ...listed, ...leftOut(rest, "more")];
  }

  function item(row, n) {
    const twist = (event) => {
      event.stopPropagation();
      toggle(row);
    };
    const properties = {
      role: "treeitem",
      id: `node-${n}`,
      "aria-level": row.level + 1,
      onclick: () => choose(n),
    };
    const element = h(
      "li",
      { ...properties, "aria-expanded": row.size ? row.isOpen : null },
      !row.matched && h("span.twist", { onclick: twist }),
      row.status && statusDot(row.status),
      h(
        "span.text",
        row.matched && row.matched !== row.label && h("span.quiet", `${row.matched} → `),
        row.label,
      ),
      row.size > 0 && h("small", number(row.size)),
    );
    element.style.setProperty("--level", Math.min(row.level, 12));
    return element;
  }

  async function drawList() {
    const searching = search.value.trim();
    const answer = searching
      ? await getHits("search", { text: search.value })
      : await getTree("tree", { open: [...expanded], trail, more });
    if (!answer || searching !== search.value.trim()) return;
    if (group && !searching) {
      group = answer.groups.find(({ id }) => id === group.id);
      if (!group) wanted = "";
    }
    if (searching) rows = answer.map((hit) => ({ ...hit, level: 0 }));
    else
      rows = flatten(
        arrangement.value === "tops" ? answer.tops : { nodes: answer.groups },
        answer.under,
      );
    count.textContent = searching
      ? `${rows.length} found`
      : arrangement.value === "tops"
        ? counted(answer.tops.count, "top concept")
        : counted(answer.groups.length, "group");
    fill(
      list,
      rows.map(item),
      !rows.length &&
        h("li.quiet", { role: "none" }, searching ? "No label has that." : "There are none."),
    );
    if (rows[index]?.id !== wanted) index = rows.findIndex((row) => row.id === wanted);
    mark();
  }

  function mark() {
    rows.forEach((_, n) => (list.children[n].ariaSelected = n === index));
    list.setAttribute("aria-activedescendant", index < 0 ? "" : `node-${index}`);
    list.children[index]?.scrollIntoView({ block: "nearest" });
  }

  function groupCard(row) {
    const about =
      "A group gathers concepts outside the hierarchy. Once you name it, it is part of the accepted thesaurus.";
    const renaming = button("Rename", () => edits.renameGroup(row), { key: "n" });
    return h(
      "div.card",
      h("header.title", h("p.crumbs", "Group"), h("h2", row.label), h("p.quiet", about)),
      h("div.buttons", renaming),
    );
  }

  async function drawDetail() {
    if (!wanted)
      return fill(
        detail,
        empty(
          "Choose a concept",
          "Pick one from the tree, or press / to search. A hollow dot marks what nobody has reviewed.",
        ),
      );
    if (group) return refill(detail, groupCard(group));
    const concept = await getConcept("concept", { id: wanted });
    if (!concept || group) return;
    if (concept.gone) {
      wanted = "";
      history.replaceState(null, "", "#thesaurus");
      return fill(detail, empty("That concept is no longer there", "Pick another from the tree."));
    }
    wanted = concept.id;
    const above = concept.path.map(({ id }) => id);
    const place = JSON.stringify([...above, concept.label]);
    // A concept that was renamed or moved is filed elsewhere, and the tree follows it.
    if (reveal || (shown === concept.id && place !== shownAt)) {
      above.forEach((id) => expanded.add(id));
      trail = [...above, concept.id];
    }
    (shown === concept.id ? refill : turnTo)(detail, entry(concept));
    if (shown !== concept.id) detail.scrollTop = 0;
    [shown, shownAt, reveal] = [concept.id, place, false];
  }

  function choose(n) {
    if (!rows[n].id) {
      more += 1;
      return attempt(drawList);
    }
    [index, wanted, reveal] = [n, rows[n].id, Boolean(rows[n].matched)];
    group = rows[n].status ? null : rows[n];
    history.replaceState(null, "", rows[n].status ? conceptAddress(wanted) : "#thesaurus");
    mark();
    attempt(drawDetail);
  }

  function toggle(row) {
    if (!expanded.delete(row.id)) expanded.add(row.id);
    attempt(drawList);
  }

  const move = (step) => rows[index + step] && choose(index + step);

  function sideways(event) {
    const row = rows[index];
    if (row?.id !== wanted) return; // the tree has yet to catch up with the card
    if (!element.isConnected || event.altKey || event.target.closest("input, select, dialog"))
      return;
    if (event.key === "ArrowRight" && row.size) row.isOpen ? move(1) : toggle(row);
    if (event.key === "ArrowLeft" && row.isOpen) toggle(row);
    else if (event.key === "ArrowLeft" && row.level)
      choose(rows.findLastIndex((x, n) => n < index && x.level < row.level));
  }

  document.addEventListener("keydown", sideways);
  search.addEventListener("input", () => attempt(drawList));
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    list.focus();
    attempt(() => drawList().then(() => rows.length && choose(0)));
  });
  arrangement.addEventListener("change", () => attempt(drawList));

  const adding = h(
    "div.bulk",
    button("Add a concept", () => edits.addConcept(), { key: "N" }),
    button("Top concepts", edits.supplyTopConcepts, { key: "O" }),
  );
  const side = h(
    "div.side",
    h("header", h("h1", "Thesaurus"), count),
    h("div.filters", h("div.pair", search, arrangement)),
    list,
    adding,
  );
  const element = h("div.split", side, detail);
  return {
    element,
    move,
    show(id) {
      if (id) [wanted, group, reveal, search.value] = [id, null, true, ""];
    },
    async refresh() {
      const steps = group ? [drawList, drawDetail] : [drawDetail, drawList];
      await steps[0]().finally(steps[1]);
    },
  };
}

export default { name: "thesaurus", title: "Thesaurus", key: "B", group: "Review", open };
