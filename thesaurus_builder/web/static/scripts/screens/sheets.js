// Spreadsheets to edit or fill in: handing one out, and taking one in after a preview.

import { act, attempt, tell, undo } from "../actions.js";
import { get, upload } from "../api.js";
import { termInput, textInput } from "../dialogs.js";
import { button, counted, field, fill, h, optionsOf, section, select } from "../dom.js";
import { download, dropZone, picker } from "../files.js";
import { checkbox, fold, heading, hinted, numberField, orderField, screenLink } from "../parts.js";

const KINDS = {
  "terms links": "Terms, each with its links",
  terms: "Terms",
  links: "Links",
  definitions: "Definitions",
  clusters: "Clusters",
};
const FORMATS = { xlsx: "Excel (xlsx)", csv: "CSV" };
const SHOWN = 500;

function handOut(schemes) {
  const kinds = select({ name: "kinds" }, KINDS);
  const scheme = field("Scheme", schemes);
  const order = orderField();
  const form = h(
    "form.stack",
    h(
      "div.form.thirds",
      field("Ask about", kinds),
      field("Only this branch or group", termInput("branch", { placeholder: "Any" })),
      field("File", select({ name: "format" }, FORMATS)),
      numberField("Rows, most useful first", "size", { min: 1, value: 100 }),
      numberField("Part (2 is the next rows)", "part", { min: 1, value: 1 }),
      scheme,
      order,
    ),
    checkbox("Also what has been decided, for a second opinion", {
      name: "reviewed",
      value: "true",
    }),
    h("div.buttons", h("button.primary", "Download the sheet")),
  );
  const offerScheme = () => (scheme.hidden = order.hidden = kinds.value !== "clusters");
  kinds.addEventListener("change", offerScheme);
  offerScheme();
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    download("sheet", Object.fromEntries(new FormData(form)));
  });
  return section("Hand out questions", form);
}

function handOutConcepts() {
  const form = h(
    "form.stack",
    h(
      "p.quiet",
      "A row for each concept. Rename, move, add and translate in it, then take it in below. " +
        "Only the cells that you change are recorded.",
    ),
    h(
      "div.form.thirds",
      field("Branch", termInput("branch", { placeholder: "All concepts" })),
      field("Translate into", textInput("languages", { placeholder: "Such as de, fr" })),
      field("Save as", select({ name: "format" }, FORMATS)),
    ),
    h("div.buttons", h("button.primary", "Download the concepts")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    download("sheet", { kinds: "concepts", ...Object.fromEntries(new FormData(form)) });
  });
  return section("Edit in a spreadsheet", form);
}

const nounFor = (report) => (report.of_concepts ? "changed row" : "answer");
const cut = (rows) => ({ count: rows.length, rows: rows.slice(0, SHOWN) });
const byRow = (rows) => cut(rows.map(([row, text]) => `Row ${row}: ${text}`));

function preview(file, report, record, close) {
  const [good, bad] = [report.answers, report.bad_rows].map((rows) => Object.keys(rows).length);
  const noun = nounFor(report);
  const before = report.repeated > 0 && ` ${counted(report.repeated, noun)} came in before.`;
  const action = bad ? `Record ${counted(good, noun)}, skipping the bad rows` : "Record them";
  const about = "Correct these in the sheet and choose it again, or leave them out.";
  const aboutConflicts =
    "These cells were changed in the project after the sheet was handed out. " +
    "Their rows are left out as bad rows, and the project stays as it is.";
  const badRows = (areConflicts) =>
    byRow(
      Object.entries(report.bad_rows).filter(
        ([, why]) => why.startsWith("Conflict") === areConflicts,
      ),
    );
  const found = counted(good, report.of_concepts ? noun : "new answer");
  return [
    h("h2", `${file.name} has ${found} by ${report.reviewer}`),
    h("p.quiet", "Nothing has been changed yet.", before),
    report.remarks.map((remark) => h("p.caution", remark)),
    fold("Conflicts", badRows(true), { open: true, class: "error", about: aboutConflicts }),
    fold("Bad rows", badRows(false), { open: true, class: "error", about }),
    fold("To take note of", byRow(Object.entries(report.notes)), { open: true }),
    fold(report.of_concepts ? "Changes" : "Answers", byRow(Object.entries(report.answers)), {
      open: report.of_concepts,
    }),
    fold("Will be accepted", cut(report.accepted)),
    fold("Will be removed", cut(report.removed)),
    h(
      "div.buttons",
      good > 0 && button(action, () => record(bad > 0), { kind: "primary" }),
      button(good ? "Cancel" : "Close", close),
    ),
  ];
}

function takeIn() {
  const name = textInput("by", { maxlength: 100 });
  const shown = h("div.stack");
  let chosen;

  async function look() {
    fill(shown);
    const [file, by] = [chosen, name.value];
    const close = () => {
      [chosen, name.value] = [null, ""]; // the next sheet is likely to be someone else's
      fill(shown);
    };
    const record = (skip_bad_rows) =>
      act(async () => {
        const report = await upload("sheet/import", file, { by, skip_bad_rows });
        const count = counted(Object.keys(report.answers).length, nounFor(report));
        const { disagreements } = await get("status");
        const notes = disagreements ? [`${counted(disagreements, "disagreement")} to settle.`] : [];
        const settling = disagreements > 0 && screenLink("reviewers", "Settle");
        const undoing =
          report.decision && button("Undo", () => undo(report.decision), { kind: "plain" });
        tell("done", `Recorded ${count} by ${report.reviewer}`, notes, settling, undoing);
        close();
      });
    const report = await upload("sheet/import", file, { by, preview: true });
    if (file !== chosen || by !== name.value) return;
    if (!report.reviewer) {
      name.focus();
      return fill(shown, h("p.caution", `Who filled in ${file.name}?`));
    }
    fill(shown, preview(file, report, record, close)).scrollIntoView({ block: "nearest" });
  }

  const take = ([file]) =>
    attempt(async () => {
      // A copy, so that what is recorded is what was previewed, even if the file is saved again.
      chosen = new File([await file.arrayBuffer()], file.name);
      await look();
    });
  name.addEventListener("change", () => chosen && attempt(look));
  const about = "By default, the name in the sheet. Give the same person the same name.";
  const choosing = picker("Choose the sheet…", take, {
    input: { accept: ".xlsx,.xls,.ods,.csv,.tsv" },
  });
  const form = h("div.form", hinted("Filled in by", name, about), h("div.beside", choosing));
  return dropZone(section("Take in a filled-in sheet", form, shown), take);
}

function open() {
  const schemes = select({ name: "scheme" }, []);
  async function refresh() {
    if (schemes.length) return;
    const method = await get("method");
    fill(schemes, optionsOf(method.schemes, method.scheme));
  }
  const about =
    "For many edits at once, and for experts who will install nothing. Each has its instructions.";
  const parts = [handOutConcepts(), handOut(schemes), takeIn()];
  return { element: h("div.page", heading("Sheets", about), parts), refresh };
}

export default { name: "sheets", title: "Sheets", key: "W", group: "Review", open };
