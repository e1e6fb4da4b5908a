// What a draft is made from, and the button that makes it.

import { act, attempt, dismiss, tell } from "../actions.js";
import { get, latest, nameOf, post, session, upload } from "../api.js";
import { addInput, editColumns } from "../columns.js";
import { ask } from "../dialogs.js";
import { documentList } from "../documents.js";
import { button, counted, fill, h, number, refill, section } from "../dom.js";
import { dropZone, picker } from "../files.js";
import { heading, screenLink } from "../parts.js";
import { setAsideList } from "../set-aside.js";

const FILES = {
  terms: ["Term list", "Fixes the draft's terms. A text file with one a line, or a spreadsheet."],
  top_concepts: [
    "Top concepts",
    "Your own outline, for the draft to fill. One a line, with lower levels indented.",
  ],
  extend: [
    "Thesaurus to extend",
    "Your own. It stays as it is, and gets suggestions for new terms.",
  ],
  reference: ["Reference", "Another thesaurus, shown beside yours and compared with it."],
};
const CLUTTER = /(^|\/)(\.|~\$|thumbs\.db$|desktop\.ini$)/i;
const INTERRUPTED = "The last build was cut off when the server stopped, and changed nothing.";
const LOST = {
  state: "failed",
  error: "The server stopped during the build. Start it again, and open its new address.",
  notes: [],
};
const running = h("div.stack");
let following = false;

function drawBuild(build) {
  const { stage, changed } = session.status;
  const notes = build?.notes.map((note) => h("p.quiet.lines-kept", note));
  if (build?.state === "running") {
    const [name, done, total] = build.step;
    const cancel = () => act(() => post("build/cancel", {}));
    // Only the words and the bar are redrawn, or a click on the button could be lost.
    if (!running.querySelector(".working"))
      refill(running, h("div.working", h("div.grow"), button("Cancel", cancel)), h("div.stack"));
    const bar = h("progress", { value: total ? done : null, max: total, "aria-label": name });
    fill(running.querySelector(".grow"), h("p", `${name}…`), bar);
    return fill(running.lastChild, notes);
  }
  const start = async () => {
    dismiss();
    await act(() => post("build/start", {}));
    running.scrollIntoView({ block: "center" });
  };
  const drafted = stage === "drafted";
  const advice = !drafted
    ? ["The ", screenLink("settings", "settings"), " can be left as they are."]
    : changed
      ? "The draft does not have your latest changes yet. Every decision will be kept."
      : ["The draft is ready to review. Begin with ", screenLink("outline", "the outline"), "."];
  const kind = !drafted || changed ? "primary" : null;
  refill(
    running,
    h(
      "div.buttons",
      button(drafted ? "Build again" : "Build the draft", start, { key: "b", kind }),
      h("span", advice),
    ),
    build?.state === "failed" && h("p.problem.lines-kept", { role: "alert" }, build.error),
    build?.state === "interrupted" && h("p.caution", { role: "alert" }, INTERRUPTED),
    build?.state === "cancelled" && h("p.caution", "The build was cancelled, and changed nothing."),
    notes,
  );
}

/** Show a build's progress until it ends, whichever screen is in view. */
export async function followBuild() {
  if (following) return;
  following = true;
  let build;
  while ((build = await get("build").catch(() => null))?.state === "running") {
    drawBuild(build);
    await new Promise((wake) => setTimeout(wake, 300));
  }
  following = false;
  if (!build) drawBuild(LOST);
  await act(() => {
    if (build?.state === "done") tell("done", "The draft is ready");
    if (build?.state === "failed")
      tell("failed", "The build failed", [], screenLink("build", "Why"));
  });
}

async function addDocuments(chosen) {
  const files = chosen.filter((file) => !CLUTTER.test(nameOf(file)));
  const [notes, refused] = [[], []];
  for (const [n, file] of files.entries()) {
    tell("done", `Adding ${number(n + 1)} of ${number(files.length)}…`);
    try {
      const { name, replaced } = await upload("inputs/add", file, { as: "document" });
      if (name !== nameOf(file).normalize()) notes.push(`${nameOf(file)} is kept as ${name}.`);
      if (replaced)
        notes.push(`${name} replaces the earlier file, which is kept but no longer read.`);
    } catch (error) {
      refused.push(error.message);
    }
  }
  const added = `Added ${counted(files.length - refused.length, "file")}`;
  const title = refused.length ? `${added}, and left out ${number(refused.length)}` : added;
  const said = [...refused, ...notes];
  tell(said.length ? "warning" : "done", title, said);
}

function removal(values, name) {
  const remove = () => act(() => post("inputs/remove", values));
  return button("Remove", remove, { kind: "small", "aria-label": `Remove ${name}` });
}

const missing = (file) => file.missing && h("span.chip.absent", "Not found");

function optional(role, file) {
  const [title, about] = FILES[role];
  const take = ([chosen]) => act(() => addInput(role, chosen));
  const columns = { kind: "small", "aria-label": `Columns: ${title}` };
  const verb = file ? "Replace" : "Choose";
  const choosing = { kind: "small", "aria-label": `${verb}: ${title}`, "data-place": role };
  return h(
    "li",
    h("div.grow", h("strong", title), h("p.quiet", about)),
    file && [h("span", file.name), missing(file)],
    file?.table && !file.missing && button("Columns…", () => editColumns(role, file.name), columns),
    picker(`${verb}…`, take, choosing),
    file && removal({ as: role }, title),
  );
}

function removeAll(count) {
  const about = "The files are moved to the folder inputs/removed in the project. Decisions stay.";
  ask({ title: `Remove ${counted(count, "file")}?`, about, action: "Remove all" }, () =>
    act(() => post("inputs/remove", { as: "document", all: true })),
  );
}

function open() {
  const getInputs = latest();
  const [setAside, read] = [setAsideList(), documentList()];
  const take = (files) => act(() => addDocuments(files));
  const search = h("input", { type: "search", placeholder: "Filter", "aria-label": "Filter" });
  const [list, others, tools, where] = [h("ul.files.folded"), h("ul.files"), h("span"), h("code")];

  async function refresh() {
    const [inputs, build] = await Promise.all([
      getInputs("inputs", { text: search.value }),
      get("build"),
      setAside.refresh(),
      read.refresh(),
    ]);
    if (!inputs) return;
    const { count, documents, elsewhere, files } = inputs;
    const row = (name, ...more) =>
      h("li", h("span.grow", name), more, removal({ as: "document", name }, name));
    refill(
      list,
      elsewhere.map((file) => row(file.name, missing(file) || h("span.chip", "Read where it is"))),
      documents.map((name) => row(name)),
      !search.value && count > documents.length && h("li.quiet", "Filter to find the others."),
    );
    const sample = () => act(() => post("inputs/sample", {}));
    refill(
      tools,
      count > 0 && [
        h("span.quiet", `${counted(count, "file")} `),
        button("Remove all", () => removeAll(count), { kind: "small" }),
      ],
      !count && !elsewhere.length && button("Try the accounting sample", sample),
    );
    search.hidden = count < 50 && !search.value;
    refill(
      others,
      Object.keys(FILES).map((role) => optional(role, files[role])),
    );
    fill(where, inputs.folder);
    drawBuild(build);
    if (build?.state === "running") followBuild();
  }

  search.addEventListener("input", () => attempt(refresh));
  const documents = section(
    "1. Documents",
    h(
      "div.buttons",
      picker("Add files…", take, { key: "a", input: { multiple: true } }),
      picker("Add a folder…", take, { key: "f", input: { webkitdirectory: true } }),
      h("span.quiet.grow", "or drop them here"),
      search,
      tools,
    ),
    list,
    h(
      "small.quiet",
      "PDF, scans, Word, slides, text, web pages, mail, bibliographies, spreadsheets, or a zip.",
    ),
  );
  const element = h(
    "div.page",
    heading("Build", "Whatever you add is copied into the project's folder, ", where),
    dropZone(documents, take),
    section("2. If you have them", others),
    section("3. The draft", running, read.element, setAside.element),
  );
  return { element, refresh };
}

const badge = ({ stage, building, changed }) =>
  building ? "running" : stage === "drafted" && changed && "needed";
export default { name: "build", title: "Build", key: "U", group: "Prepare", badge, open };
