// The thesaurus as it is now, in every format.

import { attempt, tell } from "../actions.js";
import { get, request } from "../api.js";
import { button, h, keyHint, refill } from "../dom.js";

function open() {
  const accepted = h("input", { type: "checkbox", "data-key": "a" });
  const list = h("div.downloads");

  async function download({ name, file }) {
    const response = await request("download", { format: name, only_accepted: accepted.checked });
    const address = URL.createObjectURL(await response.blob());
    h("a", { href: address, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(address), 60_000);
    const losses = JSON.parse(response.headers.get("x-left-out"));
    tell(losses.length ? "warning" : "done", `Downloaded ${file}`, losses);
  }

  async function refresh() {
    const offer = (format) =>
      button([h("strong", format.description), h("small", format.file)], () =>
        attempt(() => download(format)),
      );
    refill(list, (await get("formats")).map(offer));
  }

  const about = h(
    "p.quiet",
    "Each file has every decision so far. Suggestions that nobody has reviewed are marked as such.",
  );
  const choice = h("label.check", accepted, "Only what has been accepted", keyHint("a"));
  return { element: h("div.page", h("header", h("h1", "Export"), about), choice, list), refresh };
}

export default { name: "export", title: "Export", key: "E", group: "Work on", open };
