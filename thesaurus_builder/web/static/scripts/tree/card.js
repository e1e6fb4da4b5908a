// One card for a term: its places, its ticks and its sentences, above its whole entry.

import { decide } from "../actions.js";
import { session } from "../api.js";
import { askAssistant, assistantPanel } from "../assistant.js";
import { button, counted, h, keyHint, meter, percent, section } from "../dom.js";
import * as edits from "../edits.js";
import { entry, entryHeading, inDocuments } from "../entry.js";
import { answers, commentInput, conceptLink, evidenceList } from "../evidence.js";
import { acceptBranch, findNarrower } from "./checklists.js";
import { findPlace, findSynonymOf, withdraw } from "./decisions.js";
import { whereIs } from "./finder.js";
import { tickBox, tickedLines } from "./ticks.js";

const TICK_KEYS = "67890";
let showsWhy = false;

/** The top concept that the term is under, and how far its branch is done. */
function branchStrip({ branch }, { done }) {
  if (!branch?.total) return null;
  const accept = () => acceptBranch(branch, (outcome) => done(outcome, branch.id));
  return h(
    "div.strip",
    h("span.text", "Branch ", conceptLink(branch.id, branch.label)),
    meter(branch),
    branch.done < branch.total && button("Accept the branch…", accept, { key: "b", kind: "small" }),
  );
}

function placeButton(place, n, keep) {
  const { id, label, confidence, is_current } = place;
  const key = String(n + 1);
  const bar = h("span.likelihood", { "aria-hidden": true });
  bar.style.setProperty("--share", confidence);
  return h(
    "button.place",
    { type: "button", "data-key": key, "data-place": key, onclick: () => keep({ other: id }) },
    keyHint(key),
    h("strong", label),
    h("span.text.quiet", whereIs(place)),
    is_current && h("span.chip", "Here now"),
    bar,
    h("small.quiet", percent(confidence)),
  );
}

function why({ places, ticks }) {
  const items = [
    ...places.map((place) => [`Under ${place.label}`, place.evidence]),
    ...ticks.map((line) => [
      line.tag === "DEF" ? edits.NOTE_KINDS[line.kind] : `${line.tag} ${line.text}`,
      line.evidence,
    ]),
  ].filter(([, evidence]) => evidence.length);
  if (!items.length) return null;
  return h(
    "details.panel.why",
    { open: showsWhy, ontoggle: ({ target }) => (showsWhy = target.open) },
    h("summary", { "data-key": "y" }, "Why these were suggested ", keyHint("y")),
    items.map(([title, evidence]) => h("div.stack", h("strong", title), evidenceList(evidence))),
  );
}

function tools(term, { done }) {
  const { status, below, branch, id } = term;
  const edit = (text, key, dialog) => button(text, () => dialog(term), { key });
  if (status === "candidate") return null;
  const accept = () => acceptBranch(term, (outcome) => done(outcome, id));
  return h(
    "div.buttons.small",
    edit("Rename", "n", edits.rename),
    edit("Qualify", "q", edits.qualify),
    edit("Split", "p", edits.split),
    edit("What else belongs here?", "e", findNarrower),
    session.status.has_assistant && edit("Ask the assistant…", "h", askAssistant),
    below.done < below.total &&
      branch.id !== id &&
      button("Accept those below…", accept, { key: "s" }),
  );
}

function answerBar(term, { keep, keeping, done, next, skip }) {
  const { key, label, status, needs_place, places, ticks, path, is_unplaced, orphans } = term;
  const [which, named] = [{ key }, `“${label}”`];
  const answer = (answer) => () => decide("answer", { key, answer }, done);
  const here = path.at(-1);
  const alike = [...(here ? [here] : []), ...places, ...ticks.filter((line) => line.id)];
  const offers = [...new Map(alike.map((x) => [x.id, { label: x.text, ...x }])).values()];
  const isAsked = needs_place || ticks.some((line) => line.is_due);
  const [keepText, place] = keepAsItIs();

  function keepAsItIs() {
    if (!needs_place) return ["Save the ticks", { stays: true }];
    if (here) return ["Keep here", { other: here.id }];
    if (is_unplaced || status === "candidate") return ["Keep unplaced", { stays: true }];
    return ["Keep at the top", {}];
  }

  const elsewhere = needs_place
    ? button("Elsewhere…", () => findPlace(`Keep ${named} under…`, which, keeping), { key: "m" })
    : button("Move…", () => findPlace(`Move ${named}`, which, (to) => ["move", { key, ...to }]), {
        key: "m",
      });
  const rejecting =
    status === "accepted"
      ? button("Withdraw…", () => withdraw(named, which, "Withdraw"), { key: "r", kind: "no" })
      : button("Reject", answer("reject"), { key: "r", kind: "no" });
  const orphaning = status === "suggested" && orphans > 0;
  return h(
    "div.bar",
    h(
      "div.buttons",
      (needs_place || ticks.length > 0) &&
        button(keepText, () => keep(place), { key: "a", kind: "yes" }),
      elsewhere,
      button("UF of…", () => findSynonymOf(term, offers, isAsked && done), { key: "g" }),
      isAsked && status !== "candidate" && button("Unsure", answer("unsure"), { key: "u" }),
      rejecting,
    ),
    h(
      "div.footnote",
      commentInput(),
      orphaning && h("span.caution", `Reject would unplace ${counted(orphans, "term")}`),
      next && button(["Next:", h("span.text", next.label)], skip, { key: "Enter", kind: "plain" }),
    ),
  );
}

/** `steps` has the `next` term, `skip()` to go there, and `done(outcome)` for after a decision. */
export function termCard(term, steps) {
  const { id, status, needs_place, places, ticks } = term;
  if (!ticks) {
    const restoring = button("Restore", () => decide("restore", { concept: id }), { key: "a" });
    const parts = [h("div.buttons", restoring), inDocuments(term), answers(term.answers)];
    return h("div.card", entryHeading(term), parts);
  }
  const boxes = ticks.map((line, n) => tickBox(line, TICK_KEYS[n]));
  const ticking = section(needs_place ? "Keep with it" : "Suggested lines", h("div.ticks", boxes));
  const isAsked = needs_place || ticks.some((line) => line.is_due);
  const keeping = (place) => [
    "keep",
    { concept: id, ...place, ...tickedLines(ticking) },
    isAsked && steps.done,
  ];
  const keep = (place) => decide(...keeping(place));
  const placing =
    places.length > 0 &&
    section(
      "Where does it belong?",
      h(
        "div.places",
        places.map((place, n) => placeButton(place, n, keep)),
      ),
    );
  const [lines, quotes] = [ticks.length > 0 && ticking, inDocuments(term)];
  const whole = status !== "candidate" && entry(term);
  return [
    branchStrip(term, steps),
    h(
      "div.card",
      entryHeading(term),
      assistantPanel(term.assisted),
      isAsked
        ? [placing, lines, quotes, tools(term, steps), why(term), whole]
        : [tools(term, steps), lines, whole, quotes, why(term)],
      answers(term.answers),
    ),
    answerBar(term, { ...steps, keep, keeping }),
  ];
}
