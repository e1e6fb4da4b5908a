// The six lists of the method. A build derives each, until the user makes it their own.

import { act, attempt, tell } from "../actions.js";
import { latest, post } from "../api.js";
import { addInput } from "../columns.js";
import { button, counted, fill, h, refill } from "../dom.js";
import { picker } from "../files.js";
import { heading, reminder } from "../parts.js";

const LISTS = {
  stop_words: ["Stop words", "Words that are never terms, one a line."],
  abbreviations: ["Abbreviations", "Lines like: VAT = value added tax"],
  inflections: ["Inflections", "Forms to count as one. Lines like: yields = yield"],
  phrases: ["Phrases", "Once you change this list, the draft has no other terms of several words."],
  terms: [
    "Terms",
    "Once you change this list, the draft has no other terms, even from new documents.",
  ],
  subjects: ["Subjects", "Once you change this list, no other terms are clustered."],
};

function open() {
  const getList = latest();
  const unsaved = new Map(); // for each list, its text and the text that the edit began from
  const text = h("textarea.list", {
    spellcheck: "false",
    "aria-label": "Entries",
    "data-key": "e",
  });
  const [tabs, about, tools] = [h("div.tabs"), h("p.quiet"), h("div.buttons")];
  const [note, problem] = [h("div.contents"), h("p.problem", { role: "alert" })];
  let [wanted, shown, own, stored] = ["stop_words", "", [], ""];

  function change(send) {
    const [name, sent] = [shown, text.value];
    act(async () => {
      const answer = await send({ as: name });
      const edit = unsaved.get(name);
      if (edit && edit.text !== sent)
        edit.was = sent; // it was typed in during the save
      else unsaved.delete(name);
      const [title] = LISTS[name];
      if (answer) tell("done", `${title}: saved ${counted(answer.count, "line")}`, answer.notes);
      else tell("done", `${title}: left to the next build`, ["Your own has not been deleted."]);
    });
  }

  function draw() {
    const tab = ([name, [title]]) =>
      button(
        [title, unsaved.has(name) && h("span.chip.suggested", "Not saved")],
        () => attempt(() => refresh((wanted = name))),
        { "aria-pressed": name === shown, "data-place": name },
      );
    refill(tabs, Object.entries(LISTS).map(tab));
    const whose = own.includes(shown) ? "Your own" : "Derived by each build";
    fill(about, h("span.chip", { class: own.includes(shown) && "accepted" }, whose), " ");
    about.append(LISTS[shown][1]);
    const save = () => change((which) => post("list/save", { ...which, ...unsaved.get(shown) }));
    const load = ([file]) =>
      act(async () => {
        const name = shown;
        await addInput(name, file, () => unsaved.delete(name));
      });
    const drop = () => change((which) => post("inputs/remove", which));
    const discard = () => attempt(() => refresh(unsaved.delete(shown)));
    refill(
      tools,
      button("Save", save, { key: "s", kind: "primary", disabled: !unsaved.has(shown) }),
      unsaved.has(shown) && button("Discard changes", discard),
      picker("Replace with a file…", load),
      own.includes(shown) && button("Let the build derive it", drop),
    );
  }

  async function refresh() {
    const name = wanted;
    const list = await getList("list", { name });
    if (!list) return;
    [shown, own, stored] = [name, list.own, list.text];
    const value = unsaved.get(name)?.text ?? stored;
    if (text.value !== value) text.value = value;
    text.placeholder = "Empty. The next build fills it in, unless you write your own here.";
    fill(problem, list.problem);
    fill(note, reminder());
    draw();
  }

  text.addEventListener("input", () => {
    const first = !unsaved.has(shown);
    unsaved.set(shown, { was: stored, ...unsaved.get(shown), text: text.value });
    if (first) draw();
  });
  addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
  const why = "You need none of these to begin. Change one to steer the next build.";
  const editor = h("section.panel", about, problem, text, tools);
  return { element: h("div.page", heading("Lists", why), tabs, editor, note), refresh };
}

export default { name: "lists", title: "Lists", key: "I", group: "Prepare", open };
