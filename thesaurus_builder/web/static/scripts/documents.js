// The documents that the last build counted: how much of each, and its text.

import { attempt } from "./actions.js";
import { get, latest, session } from "./api.js";
import { ask } from "./dialogs.js";
import { button, counted, fill, h, number } from "./dom.js";
import { table } from "./parts.js";

const HEADER = ["Document", "Words", "Paragraphs", "Pages", ""];

export async function showText(row) {
  const [text, rest] = [h("div.stack"), h("p")];
  let shownPage = 0;
  function drawn({ text: words, heading, page }) {
    const turned = page && page !== shownPage;
    shownPage = page;
    return [turned && h("small.quiet", `Page ${page}`), h(heading ? "h3" : "p", words)];
  }
  async function load(start) {
    const found = await get("documents/text", { number: row.number, id: row.id, start });
    text.append(h("div.stack", found.paragraphs.map(drawn)));
    fill(rest, found.next && button("Show more", () => attempt(() => load(found.next))));
    return found.notes;
  }
  const notes = (await load(0)).map((note) => h("p.caution", note));
  const region = { tabIndex: 0, role: "region", "aria-label": "Text" };
  ask({
    title: row.id,
    about: `${counted(row.words, "word")}, as counted. […] stands for an address, code or a citation.`,
    content: [notes, h("div.document-text", region, text, rest)],
    wide: true,
  });
}

function cells(row) {
  const open = button("Text", () => attempt(() => showText(row)), {
    kind: "small",
    "aria-label": `Text of ${row.id}`,
  });
  const name = [row.id, row.title && h("span.quiet", ` ${row.title}`)];
  return [name, row.words, row.paragraphs, row.pages || "", open];
}

/** Asked for only once it is opened, since the server must then load every document. */
export function documentList() {
  const getList = latest();
  const search = h("input", {
    type: "search",
    placeholder: "Filter",
    "aria-label": "Find a document",
  });
  const [summary, list, more] = [h("summary", "What was read"), h("div.folded"), h("p.quiet")];
  const element = h("details.fold", { hidden: true }, summary, h("p", search), list, more);
  let [shown, rows] = [null, []];

  async function load(start = 0) {
    const found = await getList("documents", { text: search.value, start });
    if (!found) return;
    rows = [...rows.slice(0, start), ...found.rows];
    fill(list, table(HEADER, rows.map(cells)));
    const next = () => attempt(() => load(rows.length));
    fill(
      more,
      `${number(rows.length)} of ${counted(found.count, "document")}. `,
      rows.length < found.count && button("Show more", next, { kind: "small" }),
    );
  }

  async function refresh() {
    const { stage, version } = session.status;
    element.hidden = stage !== "drafted";
    if (element.hidden || !element.open || version[0] === shown) return;
    shown = version[0];
    await load();
  }

  element.addEventListener("toggle", () => attempt(refresh));
  search.addEventListener("input", () => attempt(load));
  return { element, refresh };
}
