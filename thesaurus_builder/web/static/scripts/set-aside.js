// The files and passages that the last build did not count.

import { get, session } from "./api.js";
import { fill, h } from "./dom.js";
import { fold } from "./parts.js";

const OPEN_UP_TO = 25;

/** Drawn once for each build, so that it stays open and scrolled as the user left it. */
export function setAsideList() {
  const element = h("div.stack");
  let shown = null;
  async function refresh() {
    const { stage, version } = session.status;
    if (stage !== "drafted" || version[0] === shown) return;
    const { rows } = await get("set-aside");
    shown = version[0];
    const options = { header: ["What", "Why"], open: rows.length <= OPEN_UP_TO };
    fill(element, fold("Skipped or set aside", { rows }, options));
  }
  return { element, refresh };
}
