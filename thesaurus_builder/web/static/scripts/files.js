// Files that go to the server, and files that come from it.

import { attempt, tell } from "./actions.js";
import { request } from "./api.js";
import { button, h } from "./dom.js";

/** A button that hands the chosen files to `take`. */
export function picker(label, take, { input, ...properties } = {}) {
  return button(
    label,
    () => {
      const chooser = h("input", { type: "file", ...input });
      chooser.addEventListener("change", () => take([...chooser.files]));
      chooser.click();
    },
    properties,
  );
}

async function* walk(entry) {
  if (entry.isFile) {
    const file = await new Promise((done, failed) => entry.file(done, failed));
    yield Object.assign(file, { droppedAs: entry.fullPath.slice(1) });
    return;
  }
  const reader = entry.createReader();
  const next = () => new Promise((done, failed) => reader.readEntries(done, failed));
  for (let some; (some = await next()).length;) for (const each of some) yield* walk(each);
}

/** Files and folders dropped on the element go to `take`. */
export function dropZone(element, take) {
  element.addEventListener("dragover", () => element.classList.add("dropping"));
  element.addEventListener("dragleave", () => element.classList.remove("dropping"));
  element.addEventListener("drop", (event) => {
    element.classList.remove("dropping");
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
    attempt(async () => {
      const files = [];
      for (const entry of entries.filter(Boolean))
        for await (const file of walk(entry)) files.push(file);
      if (files.length) await take(files);
    });
  });
  return element;
}

// A file dropped anywhere else would take the place of the page.
for (const name of ["dragover", "drop"])
  addEventListener(name, (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });

export function download(path, values) {
  return attempt(async () => {
    const response = await request(path, values);
    const name = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
    const address = URL.createObjectURL(await response.blob());
    h("a", { href: address, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(address), 60_000);
    const notes = JSON.parse(response.headers.get("notes")) ?? [];
    tell(notes.length ? "warning" : "done", `Downloaded ${name}`, notes);
  });
}
