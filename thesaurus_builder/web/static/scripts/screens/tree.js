// The tree, beside the card of the term in hand. A decision on the card leads on to the next.

import { attempt, decisions } from "../actions.js";
import { latest, session } from "../api.js";
import { button, counted, empty, fill, h, refill, turnTo } from "../dom.js";
import { conceptAddress } from "../evidence.js";
import { nextStep } from "../parts.js";
import { termCard } from "../tree/card.js";
import { groupCard, itemCard } from "../tree/other-cards.js";
import { treePanel } from "../tree/panel.js";
import { discardKeys } from "../typeahead.js";

const FIRST_WAITING = { kind: "concept", id: "", waiting: true };

function open() {
  const getCard = latest();
  const detail = h("div.detail", { tabindex: -1 }, h("p.empty", "Loading…"));
  const tree = treePanel({ onChoose: (row) => attempt(() => turn(row)), onDecided });
  const decidedOn = new Map(); // by a decision's number, so that its undo can lead back
  let hand = FIRST_WAITING; // a row of the tree, or as much of one as is known
  let plan = []; // the terms that come next, wherever this one is put
  let foreseen = null; // the term that keys typed ahead are meant for
  let [shown, drawn, shownAt, isLeaving] = ["", "", "", false];

  /** `id` has been decided, and gives way to `next` or else to the term that was planned. */
  function onDecided(id, outcome, next) {
    tree.untick(id);
    if (id !== hand.id) return; // the user has turned elsewhere meanwhile
    decidedOn.set(outcome.number, { hand, plan, tab: tree.tab() });
    isLeaving = tree.isFlat() && !tree.isSearching();
    if (tree.isFlat()) return;
    [foreseen, plan] = next ? [next, []] : [plan[0]?.id ?? id, plan.slice(1)];
    hand = { kind: "concept", id: foreseen, waiting: true };
  }

  function onUndone({ detail: number }) {
    if (!decidedOn.has(number) || !element.isConnected) return;
    const before = decidedOn.get(number);
    [hand, plan, shownAt] = [before.hand, before.plan, ""];
    tree.setTab(before.tab);
  }

  async function turn(row) {
    [hand, plan, foreseen] = [row ?? FIRST_WAITING, [], null];
    await (row && !row.waiting ? drawCard({ follow: Boolean(row.matched) }) : refresh());
  }

  function finished({ left }) {
    const aside = `You left ${counted(left, "term")} unplaced or unsure. `;
    const candidates = button("Look through the candidates", () => tree.openTab("candidates"));
    return h(
      "div.empty",
      h("h2", "Every branch has been worked through"),
      h("p", left > 0 && aside, "After a rebuild, only what is new is asked."),
      h(
        "div.buttons",
        nextStep(session.status.finished.clusters ? "release" : "clusters"),
        candidates,
      ),
    );
  }

  /** The same card keeps the focus, and what has been typed or ticked on it. */
  function put(id, answer, draw) {
    const state = JSON.stringify([answer, plan[0]]);
    if (id === shown && state === drawn) return;
    const [card, inputs] = [draw(), [...detail.querySelectorAll("input[data-place]")]];
    (id === shown ? refill : turnTo)(detail, card);
    for (const old of id === shown ? inputs : []) {
      const same = detail.querySelector(`input[data-place="${CSS.escape(old.dataset.place)}"]`);
      if (same && old.checked !== old.defaultChecked) same.checked = old.checked;
      if (same) same.value = old.value;
    }
    if (id !== shown) detail.scrollTop = 0;
    [shown, drawn] = [id, state];
  }

  /** Nothing is left to answer that may have been answered already. */
  function withdraw(error) {
    shown = "";
    fill(detail, empty("The card cannot be shown", error.message));
    throw error;
  }

  /** `onPlaced` is called once the tree knows the term's place, before its card is drawn. */
  async function drawCard({ follow = false, onPlaced } = {}) {
    const asked = hand;
    if (asked.kind === "concept") return drawTerm(asked, follow, onPlaced);
    if (asked.kind !== "item") return put(asked.id, asked, () => groupCard(asked));
    const item = await getCard("item", { key: asked.id }).catch(withdraw);
    const done = (outcome) => onDecided(asked.id, outcome);
    if (item && hand === asked) put(asked.id, [item, asked], () => itemCard(item, asked, done));
  }

  async function drawTerm(asked, follow, onPlaced) {
    const { id, waiting = false } = asked;
    const term = await getCard("card", { id, waiting }).catch(withdraw);
    if (!term || hand !== asked) return;
    if (foreseen !== null && term.id !== foreseen) discardKeys();
    foreseen = null;
    if (element.isConnected)
      history.replaceState(null, "", term.id ? conceptAddress(term.id) : "#tree");
    if (!term.id) {
      hand = FIRST_WAITING;
      tree.select(null);
      const gone = () => empty("That concept is no longer there", "Pick another from the tree.");
      return put("", term, () => (term.gone ? gone() : finished(term)));
    }
    hand = { kind: "concept", id: term.id };
    if (!plan.length) plan = term.upcoming;
    // The tree follows a concept that was come to from elsewhere, renamed or moved.
    const place = JSON.stringify([term.path.map((step) => step.id), term.label, term.is_unplaced]);
    const hasMoved = !shownAt || (shown === term.id && place !== shownAt);
    tree.select(term.id, (follow || waiting || hasMoved) && term.branch && term);
    shownAt = place;
    onPlaced?.();
    const next = tree.isFlat() ? null : plan[0];
    const steps = {
      next,
      done: (outcome, from) => onDecided(term.id, outcome, from),
      skip: () => attempt(() => turn({ ...FIRST_WAITING, id: next.id })),
    };
    put(term.id, [term, next], () => termCard(term, steps));
  }

  async function refreshList() {
    const [before, neighbour] = [hand, tree.neighbour()];
    if (!(await tree.refresh()) || hand !== before) return;
    const row = tree.rowAfterChange(hand.id, isLeaving);
    isLeaving = false;
    if (before.id && row && row.id !== before.id && row.id !== neighbour?.id) discardKeys();
    hand = row ?? FIRST_WAITING;
    tree.select(row?.id);
    if (row) return drawCard();
    put("", "nothing", () => empty("Nothing here", "Nothing is left in this list."));
  }

  async function refresh() {
    if (tree.isFlat() && !tree.isSearching()) return refreshList();
    if (hand.kind !== "group" && hand.kind !== "array") {
      let rows; // on their way while the card is drawn
      const askForRows = () => (rows ??= tree.refresh());
      return drawCard({ onPlaced: askForRows }).finally(askForRows);
    }
    await tree.refresh();
    hand = tree.row(hand.id) ?? hand;
    await drawCard();
  }

  const element = h("div.split.wide-side", tree.element, detail);
  decisions.addEventListener("undone", onUndone);
  return {
    element,
    refresh,
    move: tree.move,
    onStatus: tree.drawTabs,
    show(id) {
      if (!id) return;
      [hand, plan, shownAt] = [{ kind: "concept", id }, [], ""];
      tree.setTab("branches");
    },
  };
}

export default {
  name: "tree",
  title: "Tree",
  key: "T",
  group: "Review",
  step: 2,
  keys: [
    [" ", "Tick the row in hand"],
    ["x", "Pick it up, or those ticked"],
    ["v", "Put them under the row in hand"],
    ["ArrowRight", "Open a branch; ← closes it"],
    ["B", "Tab: Branches"],
    ["L", "Tab: Unplaced"],
    ["D", "Tab: Candidates"],
    ["F", "Tab: Filter"],
  ],
  open,
};
