// The frame of the page: which screens there are, and which one is in view.
//
// A screen is {name, title, key, group, open()}, and may have a `step` on the way to a release,
// a `badge(status)`, `isOffered(status)`, and `keys` to list in the help. `open` gives
// {element, refresh()}, and may add `move(step)`, `show(argument)`, `onStatus()` and `undoes`. To
// add a screen, put it in SCREENS.

import { attempt, dismiss, onChange } from "./actions.js";
import { get, session } from "./api.js";
import { followAssistant } from "./assistant.js";
import { isBusy } from "./busy.js";
import { guardClicks } from "./clicks.js";
import { ask, textInput } from "./dialogs.js";
import { empty, field, fill, fillChanged, h, keepingFocus, keyHint, number } from "./dom.js";
import { listen } from "./keys.js";
import { screenLink } from "./parts.js";
import assistant from "./screens/assistant.js";
import build, { followBuild } from "./screens/build.js";
import check from "./screens/check.js";
import clusters from "./screens/clusters.js";
import compare from "./screens/compare.js";
import coverage from "./screens/coverage.js";
import downloads from "./screens/downloads.js";
import history from "./screens/history.js";
import lists from "./screens/lists.js";
import outline from "./screens/outline.js";
import release from "./screens/release.js";
import reviewers from "./screens/reviewers.js";
import search from "./screens/search.js";
import settings from "./screens/settings.js";
import sheets from "./screens/sheets.js";
import start from "./screens/start.js";
import translations from "./screens/translations.js";
import tree from "./screens/tree.js";
import { holdKeysWhileBusy } from "./typeahead.js";

const SCREENS = [
  ...[build, settings, lists, assistant],
  ...[outline, tree, clusters, translations, sheets, reviewers, history],
  ...[coverage, search],
  ...[check, compare, downloads, release],
];
const NO_DRAFT = {
  element: empty("There is no draft yet", "First ", screenLink("build", "build one"), "."),
  async refresh() {},
};
const byId = (id) => document.getElementById(id);
const opened = new Map();
let current, view;

const isOffered = (screen) => !screen.isOffered || screen.isOffered(session.status);
const isWaiting = (screen) => session.status.stage === "empty" && screen.group !== build.group;

function stepState({ name }) {
  if (session.status.finished[name]) return "finished";
  return name === session.status.step ? "next" : "later";
}

/** All that a screen's line in the sidebar shows. */
const lineOf = (screen) => ({
  ...screen,
  progress: session.status.progress[screen.name],
  badge: screen.badge?.(session.status),
  state: screen.step && stepState(screen),
  waits: isWaiting(screen),
  isCurrent: screen === current,
});

function entry({ name, title, key, step, progress = [], badge, state, waits, isCurrent }) {
  const [done, total] = progress;
  return h(
    "a",
    {
      href: `#${name}`,
      class: waits && "waiting",
      title: `Shift+${key}`,
      "data-key": key,
      "data-place": name,
      "aria-current": isCurrent ? "page" : null,
    },
    h("span.number", { class: state }, step),
    h("span", title),
    total !== undefined && h("small", `${number(done)} / ${number(total)}`),
    badge ? h("small.badge", badge) : null,
    total !== undefined && h("progress", { value: done, max: total || 1, "aria-hidden": true }),
  );
}

function drawFrame() {
  const { title, reviewer } = session.status;
  const lines = (current === start ? [] : SCREENS.filter(isOffered)).flatMap((screen, n, all) =>
    screen.group === all[n - 1]?.group ? [lineOf(screen)] : [screen.group, lineOf(screen)],
  );
  keepingFocus(byId("screens"), () =>
    fillChanged(byId("screens"), lines, (line) => (line.name ? entry(line) : h("h2", line))),
  );
  byId("project").textContent = title;
  document.title = `${current.title} · ${title}`;
  fill(byId("reviewer"), h("small", "Reviewing as"), h("strong", reviewer));
}

/** Put in view the screen that the address asks for, as far as the project has come. */
function choose() {
  const { stage, step = build.name } = session.status;
  const [name, ...rest] = location.hash.slice(1).split("/");
  const first = SCREENS.find((each) => each.name === step);
  const screen = stage === "none" ? start : (SCREENS.find((each) => each.name === name) ?? first);
  if (!name && screen !== start) window.history.replaceState(null, "", `#${screen.name}`);
  if (!isWaiting(screen) && !opened.has(screen))
    opened.set(screen, { decides: screen.group === clusters.group, ...screen.open() });
  const before = view;
  [current, view] = [screen, opened.get(screen) ?? NO_DRAFT];
  drawFrame();
  if (view !== before) {
    fill(byId("screen"), view.element).focus();
    byId("screen").scrollTop = 0;
    // With body:has() in their place, every change would restyle the whole page.
    byId("notice").classList.toggle("beside-tree", Boolean(document.querySelector(".wide-side")));
    byId("notice").classList.toggle("over-page", Boolean(document.querySelector(".page")));
  }
  return decodeURIComponent(rest.join("/"));
}

async function readStatus() {
  try {
    session.status = await get("status");
  } catch (error) {
    if (session.status?.building) {
      session.status.building = false; // it stops with the server
      drawFrame();
    }
    throw error;
  }
  if (session.status.building) followBuild();
  if (session.status.assisting) followAssistant();
}

function drawStatus() {
  drawFrame();
  view.onStatus?.();
}

async function refresh() {
  // A decision's next card need not wait for the status.
  if (view?.decides) return Promise.all([view.refresh(), readStatus().then(drawStatus)]);
  await readStatus();
  const [before, argument] = [view, choose()];
  if (view !== before) view.show?.(argument);
  await view.refresh();
}

function navigate() {
  attempt(async () => {
    if (!session.status) await readStatus();
    const [before, argument] = [view, choose()];
    if (!(before?.decides && view.decides)) dismiss(); // among these, its Undo is still of use
    view.show?.(argument);
    await refresh();
  });
}

function changeReviewer() {
  const about = "Each reviewer's answers are kept apart, and their disagreements are listed.";
  const name = textInput("name", {
    value: session.status?.reviewer,
    required: true,
    maxlength: 100,
    pattern: ".*\\S.*",
  });
  ask({ title: "Who is reviewing?", about, content: field("Name", name) }, async (values) => {
    sessionStorage.setItem("reviewer", (session.reviewer = values.name));
    await attempt(refresh);
  });
}

function showKeys() {
  const rows = (pairs) =>
    h(
      "dl.keys",
      pairs.map(([key, text]) => [h("dt", keyHint(key)), h("dd", text)]),
    );
  const anywhere = [
    ["j", "Next in the list, or ↓"],
    ["k", "Previous, or ↑"],
    ["PageDown", "Scroll the card"],
    ["/", "Search or filter"],
    ["z", "Undo your latest decision"],
    ["Escape", "Leave a field or a dialog"],
    ["Tab", "Go from control to control"],
  ];
  const screens = SCREENS.filter(isOffered).map((screen) => [screen.key, screen.title]);
  const about = "The key for each decision is shown on its button.";
  ask({
    title: "Keyboard",
    about,
    content: h("div.columns", rows([...anywhere, ...(current.keys ?? [])]), rows(screens)),
    wide: true,
  });
}

// Another tab, a sheet or a rebuild may have changed the project meanwhile.
async function catchUp() {
  if (isBusy() || document.querySelector("dialog[open]")) return;
  const status = await get("status").catch(() => session.status);
  const hasChanged = String(status?.version) !== String(session.status?.version);
  if (hasChanged || current === settings || current === lists) attempt(refresh);
}

byId("reviewer").addEventListener("click", changeReviewer);
byId("help").addEventListener("click", showKeys);
byId("help").dataset.key = "?";
addEventListener("popstate", navigate); // hashchange comes later, and a key could slip in between
addEventListener("focus", catchUp);
onChange(refresh);
guardClicks();
holdKeysWhileBusy();
listen(() => view);
navigate();
