// The tabs, search and rows from which the term in hand is chosen.

import { attempt } from "../actions.js";
import { get, latest, post, session } from "../api.js";
import { button, fillChanged, focusScreen, h, markChosen, number } from "../dom.js";
import { languageChoice } from "../languages.js";
import { filterForm } from "./filter.js";
import { rowElement } from "./rows.js";
import { selection } from "./selection.js";

const TABS = {
  branches: ["Branches", "B", "There are no top concepts yet."],
  unplaced: ["Unplaced", "L", "Every term has a place."],
  candidates: ["Candidates", "D", "The draft left out no candidate."],
  filter: ["Filter", "F", "Nothing fits."],
  groups: ["Groups", "G", "There are no groups."],
};
const PAGE = 100;

/** `onChoose` is given the row that the user picks, or nothing for the first that waits. */
export function treePanel({ onChoose, onDecided }) {
  const getRows = latest((load) => load());
  const search = h("input", { type: "search", "aria-label": "Search", "data-key": "/" });
  const language = languageChoice({ "aria-label": "Show the tree in", onchange: restart });
  const filter = filterForm(restart);
  const list = h("ul.rows.tree", { role: "tree", tabindex: 0, "aria-label": "Terms" });
  const nothing = h("p.empty");
  const expanded = new Set();
  let trail = []; // open only for as long as the term in hand is there
  let [tab, rows, index, more, wanted] = ["branches", [], -1, 0, ""];
  let lastIndex = 0; // remembered while the row in hand is gone from the list

  const isSearching = () => tab !== "filter" && Boolean(search.value.trim());
  const isFlat = () => isSearching() || tab === "candidates" || tab === "filter";
  const chosen = selection({ list, rows: () => rows, inHand: () => rows[index], open, onDecided });
  const actions = {
    choose,
    toggle: (n) => toggle(rows[n]),
    tick: (n, event) => chosen.toggle(rows[n], event.shiftKey),
  };

  async function load() {
    const [text, limit] = [search.value, PAGE * (1 + more)];
    if (isSearching()) return { rows: await get("search", { text, candidates: true }) };
    if (tab === "candidates") return get("candidates", { limit });
    if (tab === "filter") return filter.load(text, limit);
    const open = [...expanded, ...trail.slice(0, -1)];
    const other = language.value() !== session.status.language && { language: language.value() };
    return post("tree", { tab, open, trail, more, ...other });
  }

  async function refresh() {
    const answer = await getRows(load);
    if (!answer) return false;
    rows = [...answer.rows, ...(answer.has_more ? [{ kind: "more", label: "Show more…" }] : [])];
    const flat = isFlat();
    fillChanged(
      list,
      rows.map((row) => ({ ...row, flat })),
      (row) => rowElement(row, actions),
    );
    [list.hidden, nothing.hidden] = [!rows.length, rows.length > 0];
    nothing.textContent = isSearching() ? "No label or candidate has that." : TABS[tab][2];
    chosen.show(answer.all);
    drawTabs();
    mark();
    return true;
  }

  function mark() {
    if (rows[index]?.id !== wanted) index = rows.findIndex((row) => wanted && row.id === wanted);
    if (index >= 0) lastIndex = index;
    markChosen(list, index);
    chosen.draw();
  }

  function choose(n) {
    if (rows[n].kind === "more") {
      more += 1;
      return attempt(refresh);
    }
    trail.slice(0, -1).forEach((id) => expanded.add(id));
    [index, wanted] = [n, rows[n].id];
    mark();
    onChoose(rows[n]);
  }

  function toggle(row) {
    trail.slice(0, -1).forEach((id) => expanded.add(id));
    if (row.is_open) expanded.delete(row.id);
    else expanded.add(row.id);
    if (trail.includes(row.id)) trail = trail.slice(0, trail.indexOf(row.id) + 1);
    attempt(refresh);
  }

  function open(row) {
    if (row.is_open || isFlat()) return;
    expanded.add(row.id);
    if (row.total) attempt(refresh);
  }

  const move = (step) => rows[index + step] && choose(index + step);

  function sideways(event) {
    const row = rows[index];
    if (!row || !element.isConnected || isFlat() || event.altKey) return;
    if (event.target.closest("input, select, textarea, dialog")) return;
    if (event.key === "ArrowRight" && row.total) row.is_open ? move(1) : toggle(row);
    if (event.key !== "ArrowLeft") return;
    if (row.is_open && row.total && row.kind !== "array") toggle(row);
    else if (row.level) choose(rows.findLastIndex((x, n) => n < index && x.level < row.level));
  }

  function setTab(name) {
    if (name !== tab) [more, lastIndex, search.value] = [0, 0, ""];
    if (name !== "filter") search.value = "";
    tab = name;
  }

  /** A tab opens on the term in hand if that is in it, and else on its first row. */
  function openTab(name) {
    setTab(name);
    attempt(async () => {
      if (!(await refresh())) return;
      const waiting = isFlat() ? 0 : rows.findIndex((row) => row.status === "suggested");
      if (index >= 0) choose(index);
      else if (rows.length) choose(Math.max(waiting, 0));
      else if (isFlat()) onChoose();
    });
  }

  function restart() {
    [more, lastIndex] = [0, 0];
    if (tab === "filter") onChoose();
    else attempt(refresh);
  }

  const tabs = Object.entries(TABS).map(([name, [title, key]]) => {
    const properties = { "data-key": key, "data-tab": name, title: `Shift+${key}` };
    const turn = (event) => {
      if (event.detail) list.focus(); // after a click, Space ticks a row
      openTab(name);
    };
    return button([title, h("small")], turn, properties);
  });

  function drawTabs() {
    const { unplaced, has_groups } = session.status;
    for (const each of tabs) each.ariaPressed = each.dataset.tab === tab && !isSearching();
    tabs[1].lastChild.textContent = unplaced ? number(unplaced) : "";
    tabs.at(-1).hidden = tabs.at(-1).disabled = !has_groups;
    language.draw();
    filter.element.hidden = tab !== "filter";
    search.placeholder = tab === "filter" ? "Filter by text" : "Search terms and candidates";
  }

  document.addEventListener("keydown", sideways);
  search.addEventListener("input", restart);
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    focusScreen();
    if (isSearching()) attempt(() => refresh().then(() => rows.length && choose(0)));
  });
  // What is dragged out of another list must be able to reach the branches.
  tabs[0].addEventListener("dragenter", () => {
    if (tab === "branches" && !isSearching()) return;
    setTab("branches");
    attempt(refresh);
  });

  const element = h(
    "div.side",
    h("h1.unseen", "Tree"),
    h(
      "div.filters",
      h("div.pair", search, language.element),
      h("div.segments", tabs),
      filter.element,
    ),
    list,
    nothing,
    chosen.element,
  );
  return {
    ...{ element, move, refresh, drawTabs, isFlat, isSearching, setTab, openTab },
    tab: () => tab,
    untick: chosen.untick,
    row: (id) => rows.find((row) => row.id === id),
    neighbour: () => rows[index + 1] ?? rows[index - 1],
    /** The row of `id` or, if that has left or `isLeaving`, the one that takes its turn. */
    rowAfterChange(id, isLeaving) {
      const listed = rows.filter((row) => row.kind !== "more");
      const same = listed.findIndex((row) => row.id === id);
      return listed[Math.min(same < 0 ? lastIndex : same + isLeaving, listed.length - 1)];
    },
    /** Given the `term`, the tree is next drawn open at its place. */
    select(id, term) {
      wanted = id;
      if (term) trail = [...term.path.map((step) => step.id), id];
      if (term && (tab === "branches" || tab === "unplaced"))
        tab = term.is_unplaced ? "unplaced" : "branches";
      mark();
    },
  };
}
