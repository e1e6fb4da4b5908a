// The thesaurus beside a reference, the one that it extends, or a release.

import { act, attempt, tell } from "../actions.js";
import { get, latest, session, upload } from "../api.js";
import { textInput } from "../dialogs.js";
import { button, empty, field, fill, h, number, optionsOf, section, select } from "../dom.js";
import { download, picker } from "../files.js";
import { mappingList } from "../mappings.js";
import { bullets, figures, fold, heading, screenLink, table } from "../parts.js";

const OURS = { draft: "The whole draft", accepted: "What has been accepted" };

function takeMatches([file]) {
  act(async () => {
    const { confirmed, rejected, notes } = await upload("matches", file);
    tell("done", `Matches confirmed: ${number(confirmed)}; rejected: ${number(rejected)}`, notes);
  });
}

function result({ counts, summary, scores, sections }, values) {
  const saving = (label, format) =>
    button(label, () => download("comparison", { ...values, format }));
  const labels = ["Only ours", "Shared", "Only theirs"];
  const ofMatches = values.theirs === "reference" && values.ours === "draft";
  const about = "Matches can be confirmed in the list below, or in the spreadsheet.";
  return [
    figures(counts.map((count, n) => [count, labels[n]])),
    section("In short", bullets(summary)),
    section(
      "In full",
      sections.map((each) => fold(each.title, each, { about: each.note, header: each.header })),
      h(
        "div.buttons",
        saving("Download as a page", "html"),
        saving("Download as a spreadsheet", "xlsx"),
        ofMatches && picker("Take in its answers…", takeMatches),
      ),
      ofMatches && h("small.quiet", about),
    ),
    section(scores.title, table(scores.header, scores.rows), h("small.quiet", scores.note)),
  ];
}

function open() {
  const getComparison = latest();
  const [ours, theirs] = ["ours", "theirs"].map((name) => select({ name }, []));
  const form = h(
    "form.panel.choosing",
    field("Ours", ours),
    field("Theirs", theirs),
    field("Only this branch of theirs", textInput("branch", { placeholder: "Any" })),
    h("button.primary", "Compare"),
  );
  const body = h("div.stack");
  const outdated = h("p.caution", "These figures are from before your last answers.");
  let [version, matchedAt, isAnswering] = [];
  const mappings = mappingList(() => (isAnswering = true));

  function offer(control, options) {
    const chosen = control.value;
    fill(control, optionsOf(options));
    control.value = chosen in options ? chosen : Object.keys(options)[0];
  }

  async function compare() {
    const values = Object.fromEntries(new FormData(form));
    const waiting = h("p.quiet", "Comparing…");
    fill(body, waiting);
    const answer = await getComparison("comparison", values).finally(() => waiting.remove());
    if (answer) fill(body, result(answer, values));
  }

  async function refresh() {
    const sides = await get("sides");
    const releases = Object.entries(sides).filter(([key]) => key.startsWith("release"));
    offer(ours, { ...OURS, ...Object.fromEntries(releases) });
    offer(theirs, sides);
    form.hidden = !theirs.length;
    const now = JSON.stringify([sides, session.status.version]);
    if (now !== version) {
      // What it showed is out of date. An answer in the list below must not make that list jump.
      if (!isAnswering) {
        fill(body);
        matchedAt = now;
      } else if (body.firstChild) body.append(outdated);
      [version, isAnswering] = [now, false];
    }
    const advice = [
      "Choose a reference under ",
      screenLink("build", "Build"),
      ", or make a release.",
    ];
    if (form.hidden) fill(body, empty("There is nothing to compare with yet", advice));
    await mappings.refresh(matchedAt);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(compare);
  });
  const about = "What two thesauri, or two versions of one, share and where they differ.";
  const element = h("div.page", heading("Compare", about), form, body, mappings.element);
  return { element, refresh };
}

export default { name: "compare", title: "Compare", key: "P", group: "Publish", open };
