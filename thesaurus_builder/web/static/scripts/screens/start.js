// With no project yet: make one, or open one of those in the folder.

import { act } from "../actions.js";
import { get, post } from "../api.js";
import { textInput } from "../dialogs.js";
import { button, fill, h, section } from "../dom.js";
import { heading, hinted } from "../parts.js";

const LANGUAGES = { en: "English", de: "German", fr: "French" };

const languageInput = () => [
  textInput("language", { list: "languages", required: true, value: "en" }),
  h(
    "datalist",
    { id: "languages" },
    Object.entries(LANGUAGES).map(([value, name]) => h("option", { value }, name)),
  ),
];

function open() {
  const choose = (values) =>
    act(async () => {
      await post("project", values);
      history.replaceState(null, "", "#");
    });
  const [where, existing] = [h("p.quiet"), h("div.contents")];
  const title = textInput("title", { required: true, maxlength: 200 });
  const form = h(
    "form.stack",
    hinted("Title", title, "Such as: Accounting terms"),
    hinted(
      "Language of the documents",
      languageInput(),
      "en for English, de for German, fr for French. Any other needs a list of terms. " +
        "For several, put the main one first: en, fr",
    ),
    where,
    h("div.buttons", h("button.primary", "Make the project")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    choose(Object.fromEntries(new FormData(form)));
  });

  async function refresh() {
    const { home, folder, projects } = await get("projects");
    const place = folder ? "The project will be kept in " : "It will be kept in a new folder in ";
    fill(where, place, h("code", folder ?? home));
    const offers = projects.map((name) => button(name, () => choose({ open: name })));
    fill(existing, offers.length > 0 && section("Go on with a project", h("div.buttons", offers)));
    if (!offers.length) title.focus();
  }

  const about =
    "Add your documents, build a draft, review it, and release it as SKOS. " +
    "Your documents stay on this computer, unless you connect an assistant on another.";
  const top = heading("Make a thesaurus from your documents", about);
  return { element: h("div.page.narrow", top, existing, section("New project", form)), refresh };
}

export default { name: "start", title: "Start", open };
