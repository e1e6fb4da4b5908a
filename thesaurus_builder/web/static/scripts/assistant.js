// Asking the language model, following its work, and answering what it suggests.

import { act, decide, submit, tell } from "./actions.js";
import { get, post, session } from "./api.js";
import { isBusy } from "./busy.js";
import { ask, textInput } from "./dialogs.js";
import { button, counted, field, fill, h, number, section, select } from "./dom.js";
import { conceptLink, evidenceList, tag } from "./evidence.js";
import { checkbox, screenLink } from "./parts.js";

export const TASKS = {
  broader: "Missing broader concepts",
  cluster: "Clusters' concepts",
  definition: "Definitions",
  "scope-note": "Scope notes",
  synonym: "UF",
};
const CLUSTER_TYPES = { subgroup: "They are all kinds of it", compound: "Together they form it" };
const NOTES = { definition: "DEF", "scope-note": "SN" };
const words = h("span");
const bar = h("progress", { "aria-label": "The assistant's progress" });
const cancel = button("Cancel", () => act(() => post("assistant/cancel", {})), { kind: "small" });
const running = h("div.assisting", { hidden: true }, words, bar, cancel);
document.getElementById("screens").after(running);
let following = false;

const pause = () => new Promise((wake) => setTimeout(wake, 400));

/** Show its progress in the sidebar until it ends, whichever screen is in view. */
export async function followAssistant() {
  if (following) return;
  following = true;
  let run;
  while ((run = await get("assistant/progress").catch(() => null))?.state === "running") {
    fill(
      words,
      "Assistant: ",
      run.total ? `${number(run.done)} of ${number(run.total)}` : "starting",
    );
    [bar.max, bar.value, running.hidden] = [run.total || 1, run.done, false];
    await pause();
  }
  running.hidden = true;
  while (isBusy() || document.querySelector("dialog[open]")) await pause();
  following = false;
  if (run) await act(() => announce(run));
}

function announce({ state, found, notes }) {
  if (state === "failed") return tell("failed", "The assistant was not asked", notes);
  if (state === "cancelled") return tell("done", "Cancelled. What it had suggested is kept.");
  const title = `The assistant has ${found ? counted(found, "suggestion") : "nothing to suggest"}`;
  const all = found > 0 && screenLink("assistant", "List");
  tell(notes.length ? "warning" : "done", title, notes, all);
}

async function start(values) {
  await post("assistant/ask", values);
  followAssistant();
}

/** About a `concept`, or without one the whole draft. */
export function askAssistant(concept) {
  const hasBranch = concept?.below.total > 0;
  const translating = session.status.languages.length > 1 && { translation: "Translations" };
  const boxes = Object.entries({ ...TASKS, ...translating }).map(([value, title]) =>
    checkbox(title, { name: "task", value, checked: true }),
  );
  const branch = `Also about the ${counted(concept?.below.total ?? 0, "term")} below it`;
  const dialog = {
    title: concept ? `Ask about “${concept.label}”` : "Ask about the whole draft",
    about: "You can go on reviewing meanwhile. Nothing is accepted until you accept it.",
    content: [h("div.tasks", boxes), hasBranch && checkbox(branch, { name: "branch" })],
    action: "Ask",
  };
  ask(dialog, (values, form) => {
    const tasks = new FormData(form).getAll("task");
    if (!tasks.length) throw new Error("Tick at least one.");
    return start({ ...values, tasks, concept: concept?.id });
  });
}

/** A button that asks straight away, if there is an assistant. */
export const askButton = (label, values, properties) =>
  session.status.has_assistant && button(label, () => act(() => start(values)), properties);

function sentence({ task, concepts, text, language, under, is_new }) {
  const terms = concepts.map(({ id, label }, n) => [n > 0 && ", ", conceptLink(id, label)]);
  const said = h("strong", { lang: language }, text);
  if (task === "cluster") return [terms, " are covered by ", said];
  if (task === "synonym") return [terms, " ", tag("UF"), " ", said];
  if (task in NOTES) return [terms, " ", tag(NOTES[task]), " ", text];
  return ["Put ", terms, " under ", is_new && "a new concept ", said, under && `, within ${under}`];
}

function reword({ key, task, text }) {
  const input =
    task in NOTES
      ? h("textarea", { name: "wording", rows: 4, required: true }, text)
      : textInput("wording", { value: text, required: true });
  const type = task === "cluster" && field("Type", select({ name: "answer" }, CLUSTER_TYPES));
  const title = type ? "Accept as the cluster's concept" : "Accept in your words";
  const dialog = { title, content: [field("Wording", input), type], action: "Accept" };
  ask(dialog, (values) => submit("assistant", { key, answer: "accept", ...values }));
}

export function suggestionRow(one) {
  const { key, task, text, model, occurs, evidence } = one;
  const control = (label, run, kind) =>
    button(label, run, { kind, "aria-label": `${label}: ${text}`, "data-place": label + key });
  const answer = (answer) => () => decide("assistant", { key, answer });
  const found = { true: "occurs in the documents", false: "not in the documents" }[occurs];
  const mark = [model, " · ", found ?? "from the term's sentences"];
  const quoted = evidence.filter((each) => each.sentence).map((each) => ({ ...each, reason: "" }));
  return h(
    "li",
    h(
      "div",
      h("p", sentence(one)),
      quoted.length
        ? h("details", h("summary", mark), evidenceList(quoted))
        : h("small.quiet", mark),
    ),
    h(
      "span.controls",
      task === "cluster"
        ? control("Accept…", () => reword(one), "yes")
        : [control("Accept", answer("accept"), "yes"), control("Edit", () => reword(one))],
      control("Reject", answer("reject"), "no"),
    ),
  );
}

export const assistantPanel = (suggestions) =>
  suggestions?.length > 0 &&
  section("The assistant suggests", h("ul.assisted", suggestions.map(suggestionRow)));
