// The project's settings. Each is saved as it is changed.

import { act, tell } from "../actions.js";
import { latest, post } from "../api.js";
import { textInput } from "../dialogs.js";
import { fill, h, section, select } from "../dom.js";
import { heading, hinted, reminder } from "../parts.js";

function control({ name, kind, optional, choices }) {
  if (choices) return select({ name }, choices);
  if (kind === "bool") {
    const automatic = optional && { "": "Automatic" };
    return select({ name }, { ...automatic, true: "Yes", false: "No" });
  }
  const numeric = { type: "number", min: 1, placeholder: optional && "Automatic" };
  return textInput(name, kind === "int" && numeric);
}

function setting(described) {
  const { name, label, hint, kind } = described;
  const [input, problem] = [control(described), h("p.problem", { role: "alert" })];
  const typed = ({ value }) =>
    value && kind === "int" ? Number(value) : value && kind === "bool" ? value === "true" : value;
  let stored; // what the user saw before editing, so that another tab's edit is not overwritten
  const save = async () => {
    try {
      const answer = await post("setting", { name, value: typed(input), seen: { value: stored } });
      stored = answer.value;
      input.value = stored ?? "";
      fill(problem, answer.problem);
      if (!answer.problem) tell("done", `Saved: ${label}`);
    } catch (error) {
      fill(problem, `Not saved. ${error.message}`);
    }
  };
  input.addEventListener("change", () => act(save));
  return {
    element: hinted(label, input, [hint, problem]),
    show(value) {
      const isEdited = stored !== undefined && input.value !== String(stored ?? "");
      if (isEdited) return;
      stored = value;
      if (input.value !== String(value ?? "")) input.value = value ?? "";
    },
  };
}

function open() {
  const [parts, note] = [{ about: h("div.form"), drafting: h("div.form") }, h("div.contents")];
  const [settings, getSettings] = [new Map(), latest()];

  async function refresh() {
    const form = await getSettings("settings");
    if (!form) return;
    for (const [part, described] of Object.entries(form))
      for (const each of described) {
        if (!settings.has(each.name)) {
          settings.set(each.name, setting(each));
          parts[part].append(settings.get(each.name).element);
        }
        settings.get(each.name).show(each.value);
      }
    fill(note, reminder());
  }

  const element = h(
    "div.page",
    heading("Settings", "Each is saved when you leave its field."),
    section("About the thesaurus", parts.about),
    section("How the draft is built", parts.drafting),
    note,
  );
  return { element, refresh };
}

export default { name: "settings", title: "Settings", key: "S", group: "Prepare", open };
