// The thesaurus as it is now, in every format.

import { get } from "../api.js";
import { button, h, keyHint, refill } from "../dom.js";
import { download } from "../files.js";

function open() {
  const accepted = h("input", { type: "checkbox", "data-key": "a" });
  const list = h("div.downloads");

  async function refresh() {
    const offer = (format) =>
      button([h("strong", format.description), h("small", format.file)], () =>
        download("download", { format: format.name, only_accepted: accepted.checked }),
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

export default { name: "export", title: "Export", key: "E", group: "Publish", open };
