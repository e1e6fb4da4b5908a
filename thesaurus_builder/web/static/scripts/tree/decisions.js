// The dialogs that place, merge and withdraw terms. `which` is a key, keys or a filter.

import { attempt, submit } from "../actions.js";
import { post } from "../api.js";
import { ask } from "../dialogs.js";
import { counted, h } from "../dom.js";
import { checkbox } from "../parts.js";
import { find } from "./finder.js";

/** `decision` is given the place, and gives the arguments of `submit`. */
export const findPlace = (title, which, decision) =>
  attempt(async () => {
    const offers = await post("places", which);
    const near = offers.find((place) => place.is_current) ?? offers[0];
    const extra = (label, values, hint) => ({ label, values, hint, kind: "extra" });

    function extras(text, hits) {
      if (!text) return [extra("At the top", {}, "as a top concept")];
      if (hits.some(({ matched }) => matched.toLowerCase() === text.toLowerCase())) return [];
      const path = near ? [...near.path, near.label] : [];
      const under = (label, other) => extra(`New: ${text}`, { new: text, other }, label);
      return [
        near && under(`under ${path.join(" › ")}`, near.id),
        near?.path.length > 0 && under(`under ${path[0]}`, path[0]),
        under("as a top concept"),
      ].filter(Boolean);
    }

    const about = "Type to find any place, or to make a new one.";
    find({ title, about, action: "Put it there", offers, extras }, (place) =>
      submit(...decision(place)),
    );
  });

export function findSynonymOf({ id, label }, offers, after) {
  const about = `“${label}” becomes a UF of that term, which takes over its links and notes.`;
  const dialog = { title: `“${label}” means the same as…`, about, action: "Make it a UF" };
  find({ ...dialog, offers, except: [id] }, ({ other }) =>
    submit("merge", { concept: id, other }, after),
  );
}

/** It first says what would be left with no place. */
export const withdraw = (what, which, action, after) =>
  attempt(async () => {
    const orphans = await post("orphans", which);
    const heirs = [...new Set(orphans.map(({ heir }) => heir).filter(Boolean))];
    const where = heirs.length === 1 ? `under “${heirs[0]}”` : "a level";
    const about = orphans.length
      ? `${counted(orphans.length, "narrower term")} would be left with no place:`
      : "No other term loses its place.";
    const content = orphans.length > 0 && [
      h("p.orphans", { tabindex: 0 }, orphans.map(({ label }) => label).join(" · ")),
      heirs.length > 0 &&
        checkbox(`Move those that were accepted up ${where}`, { name: "up", checked: true }),
      h("p.quiet", "Unplaced terms wait in their own tab, each with its likeliest places."),
    ];
    const dialog = { title: `${action} ${what}?`, about, content, action, kind: "no", ready: true };
    ask(dialog, ({ up }) => submit("withdraw", { ...which, move_up: Boolean(up) }, after));
  });
