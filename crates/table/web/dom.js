// Making elements. A string always becomes a text node, so nothing in a ruleset can become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Traits */

/**
 * A function is a listener, and a name that begins with `--` is a property for the style sheets.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Traits} traits
 * @param {(Child | Child[])[]} children
 */
function dress(element, traits, children) {
  for (const [name, value] of Object.entries(traits)) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children.flat()) {
    if (child || child === 0) element.append(typeof child === "number" ? String(child) : child);
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Traits} traits
 * @param {(Child | Child[])[]} children
 */
export function html(tag, traits = {}, ...children) {
  return dress(document.createElement(tag), traits, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Traits} traits
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, traits = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), traits, children);
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} click
 * @param {Traits} traits
 */
export function button(label, click, traits = {}) {
  return html("button", { type: "button", click, ...traits }, label);
}

/**
 * The names that apply, as a `class`.
 * @param {string} always
 * @param {Record<string, unknown>} sometimes
 */
export function classes(always, sometimes) {
  return [always, ...Object.keys(sometimes).filter((name) => sometimes[name])].join(" ");
}

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {WeakMap<Element, string>} */
const painted = new WeakMap();

/**
 * Fills an element afresh only if what it shows has changed, so a form keeps what is typed in it.
 * Gives whether it did.
 * @param {HTMLElement} element
 * @param {unknown} shown
 * @param {() => (Child | Child[])[]} build
 */
export function paint(element, shown, build) {
  const text = JSON.stringify(shown);
  if (painted.get(element) === text) return false;
  painted.set(element, text);
  const children = build();
  element.replaceChildren();
  dress(element, {}, children);
  return true;
}

const ruler = document.createElement("canvas").getContext("2d");
if (ruler) ruler.font = "bold 100px Arial, Helvetica, sans-serif";

/**
 * Text in a drawing, made smaller and then cut short until it fits a width.
 * @param {string} words
 * @param {number} room
 * @param {number} size
 * @param {Traits} traits
 */
export function fitted(words, room, size, traits) {
  const width = (/** @type {string} */ text) => (ruler?.measureText(text).width ?? 0) / 100;
  const shrunk = Math.max(size * 0.76, Math.min(size, room / width(words)));
  const letters = [...words].slice(0, 60);
  let shown = words;
  while (letters.length > 1 && width(shown) * shrunk > room + 0.01) {
    letters.pop();
    shown = `${letters.join("").trimEnd()}.`;
  }
  return svg("text", { "font-size": shrunk, ...traits }, shown);
}

/**
 * @template T, K
 * @param {T[]} items
 * @param {(item: T) => K} keyOf
 */
export function grouped(items, keyOf) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}
