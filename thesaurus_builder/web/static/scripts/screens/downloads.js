// The thesaurus as it is now, in every format.

import { get } from "../api.js";
import { button, h, keyHint, refill } from "../dom.js";
import { download } from "../files.js";
import { heading } from "../parts.js";

function open() {
  const accepted = h("input", { type: "checkbox", "data-key": "a" });
  const list = h("div.downloads");

  let formats = [];

  function draw() {
    const offer = ({ name, description, file, marks }) =>
      button(
        [
          h("strong", description),
          h("small", file),
          !marks && !accepted.checked && h("small.caution", "Cannot mark unreviewed suggestions"),
        ],
        () => download("download", { format: name, only_accepted: accepted.checked }),
      );
    refill(list, formats.map(offer));
  }

  async function refresh() {
    formats = await get("formats");
    draw();
  }

  accepted.addEventListener("change", draw);
  const about =
    "Each file has every decision so far, and also the suggestions that nobody has reviewed, " +
    "unless you leave them out. Some formats cannot tell the two apart.";
  const choice = h("label.check", accepted, "Only what has been accepted", keyHint("a"));
  return { element: h("div.page", heading("Export", about), choice, list), refresh };
}

export default { name: "export", title: "Export", key: "E", group: "Publish", open };
