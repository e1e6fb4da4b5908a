// What the next release would hold, the button that makes it, and the releases so far.

import { redrawSaved, tell } from "../actions.js";
import { latest, post } from "../api.js";
import { ask, textInput } from "../dialogs.js";
import { button, capital, counted, field, h, refill, section } from "../dom.js";
import { conceptLink } from "../evidence.js";
import { download } from "../files.js";
import { figures, fold, heading, screenLink, table } from "../parts.js";

const CHANGE_COLUMNS = ["Term", "Change", "Before", "After"];
const LEFT_OUT = { terms: "terms", links: "links", notes: "definitions" };

function confirm(title, about, content, action, work) {
  ask({ title, about, content, action }, async (values) => {
    await work(values);
    await redrawSaved();
  });
}

function make({ next_version, concepts }) {
  const version = textInput("version", { value: next_version, required: true });
  const about = "A release is never changed or replaced, and its IRIs are kept for good.";
  const title = `Release ${counted(concepts, "concept")}`;
  confirm(title, about, field("Version", version), "Release", async (values) => {
    const made = await post("release/make", values);
    tell("done", `Released ${made.version}`, [`It is in ${made.folder}`, ...made.notes]);
  });
}

function setBaseIri() {
  const about =
    "Every concept's IRI begins with it, so use a web address that is yours, such as " +
    "https://example.com/terms/. It cannot be changed after the first release.";
  const content = field("Base IRI", textInput("value", { required: true }));
  confirm("Set the base IRI", about, content, "Save", ({ value }) =>
    post("setting", { name: "base_iri", value }),
  );
}

function next(preview) {
  const { placeholder, obstacles, previous, concepts, changes, left_out } = preview;
  const left = Object.values(left_out).reduce((sum, { count }) => sum + count, 0);
  const settling = ["The earlier answer will be used. ", screenLink("reviewers", "Settle them")];
  const placing = ["To keep their place, accept it in ", screenLink("tree", "the tree"), " first."];
  const losing = {
    count: preview.losing_broader.count,
    rows: preview.losing_broader.rows.map(([id, text]) => conceptLink(id, text)),
  };
  const warning = (about) => ({ about, class: "warning", open: true });
  return [
    figures([
      [concepts, "Concepts to release"],
      [changes.count, previous ? `Changes since ${previous}` : "Changes"],
      [left, "Unreviewed suggestions left out"],
    ]),
    section(
      "The next release",
      obstacles.map((text) => h("p.problem.lines-kept", text)),
      h(
        "div.buttons",
        button("Release…", () => make(preview), {
          key: "r",
          kind: "primary",
          disabled: obstacles.length > 0,
        }),
        placeholder && button("Set the base IRI…", setBaseIri),
        !concepts && screenLink("tree", "Review some terms"),
      ),
      fold("Unsettled disagreements", preview.disagreements, warning(settling)),
      fold("Conflicts", preview.conflicts, warning()),
      fold("Concepts that would lose their broader term", losing, {
        ...warning(placing),
        open: false,
      }),
      fold("Changes", changes, { header: CHANGE_COLUMNS, open: Boolean(previous) }),
      Object.entries(left_out).map(([kind, rows]) =>
        fold(`${capital(LEFT_OUT[kind] ?? kind)} left out`, rows),
      ),
      fold("Errors in the thesaurus being extended", preview.inherited_errors, {
        about: "These do not stop a release.",
      }),
    ),
  ];
}

function released({ version, date, concepts, changes }) {
  const link = (text, path) =>
    h("a", { href: `releases/${encodeURIComponent(version)}/${path}`, target: "_blank" }, text);
  const saving = { kind: "small", "aria-label": `Download release ${version}` };
  return [
    h("strong", version),
    date,
    concepts,
    changes,
    h(
      "div.further",
      link("Web site", "site/index.html"),
      link("List of changes", "changes.html"),
      button("Download all (zip)", () => download("release/archive", { version }), saving),
    ),
  ];
}

function open() {
  const getPreview = latest();
  const body = h("div.stack", h("p.quiet", "Working out what it would hold…"));
  async function refresh() {
    const preview = await getPreview("release");
    if (!preview) return;
    const header = ["Version", "Date", "Concepts", "Changes", ""];
    const rows = preview.releases.map(released);
    refill(body, rows.length > 0 && section("Released", table(header, rows)), next(preview));
  }
  const about =
    "A version that other systems can depend on: only what has been accepted, in every main " +
    "format, with a list of changes and a web site to publish.";
  return { element: h("div.page", heading("Release", about), body), refresh };
}

export default { name: "release", title: "Release", key: "V", group: "Publish", step: 4, open };
