// Building elements. Text only ever enters the page as text nodes, never as markup.

function build(element, classes, properties, children) {
  if (classes.length) element.setAttribute("class", classes.join(" "));
  for (const [name, value] of Object.entries(properties)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name === "class") element.classList.add(...(value ? [value] : []));
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value != null && value !== false)
      element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

function maker(create) {
  return (selector, ...rest) => {
    const [tag, ...classes] = selector.split(".");
    const properties = rest[0]?.constructor === Object ? rest.shift() : {};
    return build(create(tag), classes, properties, rest);
  };
}

/** h("p.quiet", {title: "…", onclick() {}}, "text", child, [more, children]) */
export const h = maker((tag) => document.createElement(tag));
export const svg = maker((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));

/** Replace an element's children, leaving out those that are false, null or empty. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

const drawnFrom = new WeakMap();

/** As `fill`, with a child drawn from each value. Styling is slow, so an unchanged child stays. */
export function fillChanged(element, values, draw) {
  const old = new Map();
  for (const child of element.children) {
    const key = drawnFrom.get(child);
    if (!old.has(key)) old.set(key, []);
    old.get(key).push(child);
  }
  const children = values.map((value) => {
    const key = JSON.stringify(value);
    const child = old.get(key)?.shift() ?? draw(value);
    drawnFrom.set(child, key);
    return child;
  });
  [...old.values()].flat().forEach((child) => child.remove());
  let next = element.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else element.insertBefore(child, next);
  }
}

export const TEXT_FIELD = "input:not([type=checkbox], [type=radio]), textarea";

export function tabStops(element) {
  const controls = element.querySelectorAll("button, a[href], input, select, textarea, summary");
  return [...controls].filter((one) => one.tabIndex >= 0 && !one.disabled && one.checkVisibility());
}

/** A keyboard user keeps their place in `element`: by `data-place`, or else at the same stop. */
export function keepingFocus(element, redraw) {
  const stops = () => [...element.querySelectorAll("button, a[href], input, select")];
  const active = document.activeElement;
  const [index, place] = [stops().indexOf(active), active?.dataset.place];
  redraw();
  if (index < 0) return;
  const same = stops().find((stop) => place && stop.dataset.place === place);
  (same ?? stops()[index] ?? stops().at(-1))?.focus({ preventScroll: true });
}

export const refill = (element, ...children) =>
  keepingFocus(element, () => fill(element, ...children));

/** From there, keys are shortcuts again. */
export const focusScreen = () => document.getElementById("screen").focus();

/** A handler for keydown, with which Enter ends a field. */
export function leaveOnEnter(event) {
  if (event.key !== "Enter" || !event.target.matches("input, select")) return;
  event.preventDefault();
  focusScreen();
}

/** As `fill`, for another subject: a keyboard user starts again from the top of the screen. */
export function turnTo(element, ...children) {
  const hadFocus = element.contains(document.activeElement);
  fill(element, ...children);
  if (hadFocus) focusScreen();
}

const KEY_NAMES = {
  Enter: "↵",
  Escape: "Esc",
  Tab: "Tab",
  PageDown: "PgDn",
  " ": "Space",
  ArrowRight: "→",
};

export function keyHint(key) {
  const shown = KEY_NAMES[key] ?? (/^[A-Z]$/.test(key) ? `⇧${key}` : key.toUpperCase());
  return h("kbd", { "aria-hidden": true }, shown);
}

/** A button. With a `key`, pressing that key anywhere on the screen presses it. */
export function button(label, onclick, { key, kind, ...properties } = {}) {
  const all = { type: "button", class: kind, "data-key": key, "data-place": key, onclick };
  return h("button", { ...all, ...properties }, label, key && keyHint(key));
}

/** Mark one row of a list, and bring it into view. `owner` is what has the focus meanwhile. */
export function markChosen(list, index, owner = list) {
  const rows = [...list.children].filter((row) => row.id);
  rows.forEach((row, n) => (row.ariaSelected = n === index));
  if (!rows[index]) return owner.removeAttribute("aria-activedescendant");
  owner.setAttribute("aria-activedescendant", rows[index].id);
  rows[index].scrollIntoView({ block: "nearest" });
}

export const meter = ({ done, total }) =>
  h(
    "span.meter",
    { title: `${number(done)} of ${number(total)} reviewed` },
    h("progress", { value: done, max: total || 1, "aria-hidden": true }),
    h("small", `${number(done)}/${number(total)}`),
  );

/** `choices` is a list of values, or an object that gives each value's label. */
export function optionsOf(choices, chosen) {
  const pairs = Array.isArray(choices) ? choices.map((x) => [x, x]) : Object.entries(choices);
  return pairs.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
}

export const select = (properties, choices, chosen) =>
  h("select", properties, optionsOf(choices, chosen));

export const field = (label, control) => h("label.field", h("span", label), control);
export const section = (title, ...content) => h("section.panel", h("h3", title), content);
export const empty = (title, ...advice) => h("div.empty", h("h2", title), h("p", advice));
export const number = (value) => value.toLocaleString("en");
export const percent = (value) => `${Math.round(value * 100)}%`;
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
