// Documents that were found by a concept, each with its passage and its tags.

import { attempt } from "./actions.js";
import { get } from "./api.js";
import { showText } from "./documents.js";
import { button, counted, fill, h, keyHint, number } from "./dom.js";

export const searchAddress = (id) => `#search/${encodeURIComponent(id)}`;
export const searchLink = ({ id, label }) => h("a", { href: searchAddress(id) }, label);

/** Asks for what may need the documents to be tagged first, and shows in `place` how far that is. */
export async function whileTagging(place, work) {
  let isDone = false;
  const timer = setInterval(async () => {
    const { step, done, total } = await get("tagging/progress").catch(() => ({}));
    const share = total ? ` ${Math.round((100 * done) / total)}%` : "";
    if (!isDone) place.textContent = `${step || "Tagging the documents"}…${share}`;
  }, 700);
  try {
    return await work();
  } finally {
    isDone = true;
    clearInterval(timer);
    place.textContent = "";
  }
}

function hit(row) {
  const piece = ([text, isLabel]) => (isLabel ? h("mark", text) : text);
  const source = [row.id, row.page > 0 && `, p. ${row.page}`];
  return h(
    "article.hit",
    button(row.title || row.id, () => attempt(() => showText(row)), { kind: "plain" }),
    h("blockquote", row.pieces.map(piece), h("cite", source)),
    h("small", row.tags.map(searchLink)),
  );
}

export function summary({ count, tagged }) {
  if (!count) return "No document mentions it.";
  return `${counted(count, "document")}: ${number(tagged)} tagged with it, ${number(count - tagged)} with a mention.`;
}

/** `found` is the first answer to `query`. */
export function hitList(found, query) {
  const [list, more] = [h("div.stack"), h("p")];
  function add({ rows }) {
    list.append(...rows.map(hit));
    const start = list.children.length;
    const next = async () => add(await get("tagging/search", { ...query, start, as_it_was: true }));
    fill(more, start < found.count && button("Show more", () => attempt(next), { kind: "small" }));
  }
  add(found);
  return [list, more];
}

let showsDocuments = false;

/** For a concept's entry. It stays open from card to card, and is fetched only while it is. */
export function conceptDocuments({ id }) {
  const [state, body] = [h("p.quiet"), h("div.stack")];
  async function load() {
    const query = { concept: id, narrower: false };
    try {
      const found = await whileTagging(state, () => get("tagging/search", query));
      const wider = h("a", { href: searchAddress(id) }, "Search with its narrower terms");
      fill(body, h("p", summary(found), " ", wider), hitList(found, query));
    } catch (error) {
      state.textContent = error.message;
    }
  }
  const turn = () => {
    showsDocuments = !fold.open;
    if (showsDocuments) attempt(load).then(() => fold.scrollIntoView({ block: "start" }));
  };
  const title = h("summary", { "data-key": "d", onclick: turn }, "Its documents ", keyHint("d"));
  const fold = h("details.panel.why", { open: showsDocuments }, title, state, body);
  if (showsDocuments) load();
  return fold;
}
