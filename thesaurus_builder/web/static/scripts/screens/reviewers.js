// Disagreements to settle, and how far reviewers agree.

import { decide } from "../actions.js";
import { latest } from "../api.js";
import { button, capital, counted, empty, h, number, percent, refill, section } from "../dom.js";
import { bullets } from "../parts.js";

const KINDS = {
  clusters: "Cluster",
  terms: "Term",
  links: "Link",
  notes: "Note",
  other: "Label or match",
};

/** Digits settle the first in the list. */
function disagreement({ code, title, kind, answers }, place) {
  const side = ({ reviewer, answer, comment, stands, consequences }, n) =>
    h(
      "div.position",
      h("p", h("strong", reviewer), " ", stands && h("span.chip", "Stands for now")),
      h("p.answer", capital(answer)),
      comment && h("p.quiet", comment),
      h("small.quiet", "If this holds:"),
      bullets(consequences),
      button("Let this hold", () => decide("settle", { disagreement: code, for: reviewer }), {
        key: place === 0 && n < 9 ? String(n + 1) : undefined,
        kind: "small",
        title: `Settle ${title} for ${reviewer}`,
      }),
    );
  return h(
    "section.panel",
    h("h3", KINDS[kind]),
    h("h2", title),
    h("div.positions", answers.map(side)),
  );
}

function agreement(rows) {
  const head = h(
    "tr",
    ["Reviewers", "On", "Both answered", "Alike", "Kappa"].map((name) => h("th", name)),
  );
  const row = ({ first, second, kind, shared, same, kappa }) =>
    h(
      "tr",
      [
        `${first} and ${second}`,
        kind,
        number(shared),
        percent(same / shared),
        kappa?.toFixed(2) ?? "undefined",
      ].map((x) => h("td", x)),
    );
  const about =
    "Cohen's kappa is 1 for full agreement and 0 for what chance would give. It is undefined if every answer is the same.";
  return section("Agreement", h("table.listing", head, rows.map(row)), h("p.quiet", about));
}

function open() {
  const getReviewers = latest();
  const element = h("div.page");
  async function refresh() {
    const answer = await getReviewers("reviewers");
    if (!answer) return;
    const about = `${counted(answer.count, "disagreement")} to settle. Until then, the earlier answer stands.`;
    const advice = [
      "For a second opinion, change the reviewer's name at the bottom left and show ",
      "“Decided by others” in the clusters or the tree's filter, or ",
      h("a", { href: "#sheets" }, "hand out a sheet"),
      ".",
    ];
    refill(
      element,
      h("header", h("h1", "Reviewers"), answer.count > 0 && h("p.quiet", about)),
      answer.agreement.length > 0 && agreement(answer.agreement),
      answer.count ? answer.disagreements.map(disagreement) : empty("No disagreements", advice),
    );
  }
  return { element, refresh };
}

const badge = (status) => status.disagreements && number(status.disagreements);
export default { name: "reviewers", title: "Reviewers", key: "R", group: "Review", badge, open };
