// The frame of the page: which screens there are, and which one is in view.
//
// A screen is {name, title, key, group, badge(status), open(argument)}. `open` gives
// {element, refresh(), move(step), show(argument)}, of which the last two are optional.

import { attempt, onChange } from "./actions.js";
import { get, isBusy, session } from "./api.js";
import { ask, textInput } from "./dialogs.js";
import { field, fill, h, keyHint, number, refill } from "./dom.js";
import { listen } from "./keys.js";
import clusters from "./screens/clusters.js";
import downloads from "./screens/downloads.js";
import history from "./screens/history.js";
import { definitions, links, terms } from "./screens/items.js";
import reviewers from "./screens/reviewers.js";
import thesaurus from "./screens/thesaurus.js";

const SCREENS = [clusters, terms, links, definitions, thesaurus, reviewers, history, downloads];
const byId = (id) => document.getElementById(id);
const opened = new Map();
let current;

function entry(screen) {
  const [done, total] = session.status?.progress[screen.progress] ?? [];
  const badge = session.status && screen.badge?.(session.status);
  const properties = { href: `#${screen.name}`, "data-key": screen.key, "data-place": screen.name };
  return h(
    "a",
    {
      ...properties,
      title: `Shift+${screen.key}`,
      "aria-current": screen === current ? "page" : null,
    },
    h("span", screen.title),
    total !== undefined && h("small", `${number(done)} / ${number(total)}`),
    badge ? h("small.badge", number(badge)) : null,
    total !== undefined && h("progress", { value: done, max: total || 1, "aria-hidden": true }),
  );
}

function drawFrame() {
  const heading = (screen, n) => screen.group !== SCREENS[n - 1]?.group && h("h2", screen.group);
  refill(
    byId("screens"),
    SCREENS.map((screen, n) => [heading(screen, n), entry(screen)]),
  );
  if (!session.status) return;
  const { title, reviewer } = session.status;
  byId("project").textContent = title;
  document.title = `${current.title} · ${title}`;
  fill(byId("reviewer"), h("small", "Reviewing as"), h("strong", reviewer));
}

async function readStatus() {
  session.status = await get("status");
  drawFrame();
}

async function refresh() {
  await Promise.all([opened.get(current).refresh(), readStatus()]);
}

function navigate() {
  const [name, ...rest] = location.hash.slice(1).split("/");
  const screen = SCREENS.find((each) => each.name === name) ?? SCREENS[0];
  if (!opened.has(screen)) opened.set(screen, screen.open());
  if (screen !== current) {
    current = screen;
    drawFrame();
    fill(byId("screen"), opened.get(screen).element).focus();
  }
  attempt(async () => {
    opened.get(screen).show?.(decodeURIComponent(rest.join("/")));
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
  const screens = SCREENS.map((screen) => [screen.key, screen.title]);
  const about = "The key for each decision is shown on its button.";
  ask({ title: "Keyboard", about, content: h("div.columns", rows(anywhere), rows(screens)) });
}

// Another tab, a sheet or a rebuild may have changed the project meanwhile.
async function catchUp() {
  if (isBusy() || document.querySelector("dialog[open]")) return;
  const status = await get("status").catch(() => session.status);
  if (String(status?.version) !== String(session.status?.version)) attempt(refresh);
}

byId("reviewer").addEventListener("click", changeReviewer);
byId("help").addEventListener("click", showKeys);
byId("help").dataset.key = "?";
addEventListener("hashchange", navigate);
addEventListener("focus", catchUp);
onChange(refresh);
listen(() => opened.get(current));
navigate();
