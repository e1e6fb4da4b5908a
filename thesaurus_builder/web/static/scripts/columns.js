// How a table is read: its sheets, header and columns, to correct beside a preview of the result.

import { act, attempt, redrawSaved, tell } from "./actions.js";
import { get, latest, post, upload } from "./api.js";
import { ask } from "./dialogs.js";
import { button, capital, counted, field, fill, h, refill, select } from "./dom.js";

const THESAURI = ["extend", "reference"];
const TEXTS = /^(term|level|path|UF|hidden|definition|example|.*note)/;
const SEPARATORS = {
  "": "as the values show",
  whole: "one in each cell",
  commas: "separated by commas",
  semicolons: "by semicolons",
  bars: "by bars",
  slashes: "by slashes",
};

const quote = (text) => `"${text.replaceAll('"', '""')}"`;

function statement({ sheets, header, roles }) {
  const parts = sheets.map((title) => `sheet=${quote(title)}`);
  if (header !== null) parts.push(`header=${header}`);
  return [...parts, ...[...roles].map(([name, role]) => `${quote(name)}=${role}`)].join("; ");
}

function columnRow(column, roles, choose) {
  const [, role, language = "", separator = ""] = /^(.*?)(?:@(\S+))?(?: \((\w+)\))?$/.exec(
    column.role,
  );
  const title = column.heading || `Column ${column.letter}`;
  const change = (parts) => {
    const now = { role, language, separator, ...parts };
    const tag = TEXTS.test(now.role) && now.language.trim() ? `@${now.language.trim()}` : "";
    choose(column.name, now.role + tag + (now.separator ? ` (${now.separator})` : ""));
  };
  const control = (what, onchange) => ({
    "aria-label": `${what}: ${title}`,
    "data-place": `${what} ${column.letter}`,
    onchange: ({ target }) => onchange(target.value),
  });
  const offered = roles.includes(role) ? roles : [role, ...roles];
  return h(
    "tr",
    { class: role === "ignore" && "ignored" },
    h("td", h("strong", title), h("small.quiet", column.samples.join(" · "))),
    h(
      "td",
      select(
        control("Role", (role) => change({ role, separator: "" })),
        offered,
        role,
      ),
      /^(UF|[BNR]T)$/.test(role) &&
        select(
          control("Separator", (separator) => change({ separator })),
          SEPARATORS,
          separator,
        ),
    ),
    h(
      "td",
      roles.includes("UF") &&
        TEXTS.test(role) &&
        h("input", {
          ...control("Language", (language) => change({ language })),
          value: language,
          size: 4,
        }),
    ),
  );
}

function resultOf({ problem, summary, lines, notes }) {
  if (problem) return h("p.problem", { role: "alert" }, capital(problem));
  const line = ([depth, text, synonyms]) => {
    const item = h("li", { class: !depth && "top" }, text, synonyms && h("small.quiet", synonyms));
    item.style.paddingLeft = `${Math.min(depth, 12) * 1.1}rem`;
    return item;
  };
  return [
    h("h3", { role: "status" }, summary),
    notes.map((note) => h("p.caution", capital(note))),
    h("ul", { tabindex: 0, "aria-label": "Preview" }, lines.map(line)),
  ];
}

/** `look` gives the preview for a statement, and `use` keeps one. */
function correct(name, first, look, use) {
  const stated = { ...first.stated, roles: new Map(first.stated.roles) };
  const [controls, result] = [h("div.stack"), h("div.stack.table-result")];
  const lookAt = latest(look);
  let shown = first;

  function change(parts) {
    Object.assign(stated, parts);
    attempt(async () => {
      const failed = ({ message }) => ({ ...shown, problem: message });
      const preview = await lookAt(statement(stated)).catch(failed);
      if (preview) draw((shown = preview));
    });
  }

  function draw({ sheets, header_row, columns, roles, problem }) {
    const read = sheets.filter(([, isRead]) => isRead).map(([title]) => title);
    const chooseSheets = (titles) => change({ sheets: titles, header: null, roles: new Map() });
    const sheet = ([title, isRead]) => {
      const others = read.filter((other) => other !== title);
      const onchange = () => chooseSheets(isRead ? others : [...others, title]);
      const box = h("input", { type: "checkbox", checked: isRead, "data-place": title, onchange });
      return h("label.check", box, title);
    };
    const header = h("input", {
      type: "number",
      min: 0,
      value: header_row,
      "data-place": "header",
      onchange: () => change({ header: Math.max(Math.trunc(header.value), 0), roles: new Map() }),
    });
    const choose = (column, role) => change({ roles: stated.roles.set(column, role) });
    const asShown = () =>
      change({
        sheets: read,
        header: header_row,
        roles: new Map(columns.map((column) => [column.name, column.role])),
      });
    const headings = ["Column", "Holds", roles.includes("UF") ? "Language" : ""];
    refill(
      controls,
      sheets.length > 1 && h("fieldset.buttons", h("legend", "Sheets"), sheets.map(sheet)),
      field("Row of the header (0 for none)", header),
      h(
        "table.listing.table-columns",
        h(
          "tr",
          headings.map((text) => h(text ? "th" : "td", text)),
        ),
        columns.map((column) => columnRow(column, roles, choose)),
      ),
    );
    fill(result, resultOf(shown), problem && button("Read it as shown", asShown));
  }

  // Enter in a field shows its effect, and does not yet use the file.
  controls.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input:not([type=checkbox])")) return;
    event.preventDefault();
    event.target.dispatchEvent(new Event("change"));
  });
  draw(first);
  const content = h("div.table-preview", controls, result);
  const about = "Check the result on the right. If it is wrong, say what a column holds.";
  ask({ title: `How to read ${name}`, about, content, action: "Use it" }, async () => {
    await use(statement(stated));
    await redrawSaved();
  });
}

function told(role, name, { count, notes }) {
  const noun = THESAURI.includes(role) ? "concept" : role === "terms" ? "term" : "line";
  const isPlain = notes.every((note) => note.startsWith(`${name}: read `));
  return [isPlain ? "done" : "warning", `${name} has ${counted(count, noun)}`, notes];
}

/** A thesaurus in a table is shown first. A list is shown if it is unclear, or on request. */
export async function addInput(role, file, onAdded = () => {}) {
  const send = (path, columns) =>
    upload(path, file, columns === undefined ? { as: role } : { as: role, columns });
  const look = (columns) => send("inputs/preview", columns);
  const use = async (columns, ...controls) => {
    tell(...told(role, file.name, await send("inputs/add", columns)), ...controls);
    onAdded();
  };
  const preview = role === "top_concepts" ? null : await look();
  if (!preview) return use();
  const open = () => correct(file.name, preview, look, use);
  if (preview.problem || THESAURI.includes(role)) return open();
  return use(statement(preview.stated), button("Columns…", open, { kind: "plain" }));
}

/** For the thesaurus to extend, or the reference, that the project has already. */
export function editColumns(role, name) {
  return act(async () => {
    const look = (columns) => get("inputs/table", { as: role, columns });
    const use = async (columns) =>
      tell(...told(role, name, await post("inputs/columns", { as: role, columns })));
    const preview = await get("inputs/table", { as: role });
    if (preview) correct(name, preview, look, use);
    else tell("done", `${name} is not a table, so it has no columns to choose`);
  });
}
