// Dialogs, and the input that offers the thesaurus's terms.

import { get, latest } from "./api.js";
import { busy, reportFailure } from "./busy.js";
import { button, fill, h } from "./dom.js";

/** The browser cannot give the focus back to a control that has been drawn again. */
function refocus(opener) {
  if (opener.isConnected) return;
  const screen = document.getElementById("screen");
  const place = `[data-place="${CSS.escape(opener.dataset.place ?? "")}"]`;
  (screen.querySelector(place) ?? screen).focus({ preventScroll: true });
}

/**
 * It stays open, with the reason, if `confirm` fails. Without `confirm` it only informs.
 * It is `ready` if Enter is to confirm at once, whatever its content.
 */
export function ask(look, confirm) {
  const { title, about, content, action = "Save", kind = "primary", wide, ready = !content } = look;
  const [problem, offers] = [h("p.problem", { role: "alert" }), h("div.offers")];
  const go = confirm && h("button", { class: kind, type: "submit", autofocus: ready }, action);
  const cancel = button(confirm ? "Cancel" : "Close", () => dialog.close());
  const form = h("form", h("h2", title), about && h("p.quiet", about), content, problem, offers);
  form.append(h("div.buttons", go, cancel));
  const dialog = h("dialog", { class: wide && "wide", "aria-label": title }, form);
  dialog.addEventListener("close", () => dialog.remove());
  const opener = document.activeElement;

  async function send(work) {
    form.ariaBusy = "true";
    try {
      await work();
      dialog.close();
      dialog.remove(); // now, or its field would swallow the next key
      refocus(opener);
    } catch (error) {
      problem.textContent = error.message;
      fill(
        offers,
        error.offers?.map(({ label, run, kind }) => button(label, () => start(run), { kind })),
      );
      reportFailure();
    }
    form.ariaBusy = null;
  }

  const start = (work) => !form.ariaBusy && busy(() => send(work));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start(() => confirm(Object.fromEntries(new FormData(form)), form));
  });
  form.addEventListener("input", () => fill(offers)); // they were for what it said before
  document.body.append(dialog);
  dialog.showModal();
  form.querySelector("input:not([type=checkbox])")?.select();
}

export const textInput = (name, properties) =>
  h("input", { name, autocomplete: "off", ...properties });

let lists = 0;

/** `find` gives the options to offer for what has been typed. */
export function completingInput(name, properties, find) {
  const search = latest(find);
  const offers = h("datalist", { id: `terms-${++lists}` });
  const input = textInput(name, { list: offers.id, ...properties });
  input.addEventListener("input", async () => {
    const options = await search(input.value).catch(() => null);
    if (options) fill(offers, options);
  });
  return [input, offers];
}

async function ourTerms(text) {
  const hits = await get("search", { text, limit: 12 });
  const inUse = hits.filter((hit) => hit.status !== "withdrawn");
  return inUse.map((hit) => h("option", { value: hit.matched }));
}

export const termInput = (name, properties) => completingInput(name, properties, ourTerms);
