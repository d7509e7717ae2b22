// Narrowing the legal actions down to one, an argument at a time, by the table or by buttons.

/** @import {Argument, Choose} from "./protocol.js" */
import { button, classes, grouped, html } from "./dom.js";
import { act } from "./server.js";
import { state, update } from "./state.js";

/** With more buttons than this, there is a box to search them. */
const MANY = 24;
/** Buttons past this many are made only when a search finds them. */
const MOST = 300;

/**
 * The actions that fit what has been picked, each with its position.
 * @param {Choose} prompt
 */
function candidates(prompt, picked = state.picked, offer = state.offer) {
  const all = prompt.actions.map((action, position) => ({ ...action, position }));
  return all.filter(
    (it) => (offer ?? it.offer) === it.offer && picked.every((key, at) => it.args[at]?.key === key),
  );
}

/** The keys that could be picked next. */
export function pickable() {
  const { prompt } = state.scene;
  if (prompt.kind !== "choose") return [];
  return candidates(prompt).flatMap((it) => it.args[state.picked.length]?.key ?? []);
}

/** The stamp of the scene that was last answered, so that a double click chooses once. */
let answered = "";

/** @param {number} action */
async function choose(action) {
  if (answered === state.scene.stamp) return;
  answered = state.scene.stamp;
  if (!(await act("choose", { action }))) reopen();
}

/** Starts the choice again. */
export function reopen() {
  answered = "";
  update({ picked: [], offer: null });
}

/**
 * Picks the next argument. A click on the table does not say which offer it is for, so where there
 * are several it is never taken for a whole choice.
 * @param {string} key
 */
export function pick(key, offer = state.offer) {
  const { prompt } = state.scene;
  if (prompt.kind !== "choose") return;
  const picked = [...state.picked, key];
  const [first, second] = candidates(prompt, picked, offer);
  const isPlain = offer !== null || prompt.offers.filter((it) => it.fields.length).length === 1;
  if (first && !second && isPlain && first.args.length === picked.length)
    void choose(first.position);
  else update({ picked, offer, inspected: key });
}

/**
 * Shows on the table what a button is for.
 * @param {string} key
 * @param {boolean} isOn
 */
function point(key, isOn) {
  for (const thing of document.querySelectorAll(`[data-key="${CSS.escape(key)}"]`)) {
    thing.classList.toggle("pointed", isOn);
  }
}

/**
 * @param {Argument} argument
 * @param {number} offer
 */
function chip({ key, text }, offer) {
  const [on, off] = [() => point(key, true), () => point(key, false)];
  const traits = { class: "choice", pointerenter: on, pointerleave: off, focus: on, blur: off };
  // A tenth of a unit is as near as anyone measures.
  const near = key.startsWith("@") ? text.replace(/\d+\.\d+/g, (it) => (+it).toFixed(1)) : text;
  return button(near, () => pick(key, offer), traits);
}

/**
 * @param {Choose} prompt
 * @param {string} search
 */
function buttons(prompt, search) {
  const depth = state.picked.length;
  /** @param {string} words */
  const isFound = (words) => search.split(" ").every((it) => words.toLowerCase().includes(it));
  const [groups, whole] = /** @type {HTMLElement[][]} */ ([[], []]);
  for (const [offer, actions] of grouped(candidates(prompt), (it) => it.offer)) {
    const { name, fields } = prompt.offers[offer];
    const begun = depth
      ? `${name}: ${actions[0].args
          .slice(0, depth)
          .map((it) => it.text)
          .join(", ")}`
      : name;
    if (fields.length === depth) {
      const style = classes("choice", { primary: depth > 0 || prompt.actions.length === 1 });
      if (isFound(begun))
        whole.push(button(begun, () => choose(actions[0].position), { class: style }));
      continue;
    }
    const next = new Map(actions.map((it) => [it.args[depth].key, it.args[depth]]));
    const found = [...next.values()].filter((it) => isFound(`${begun} ${it.text}`));
    if (!found.length) continue;
    const heading = html(
      "h3",
      {},
      begun,
      fields.length > 1 && html("small", {}, ` · ${fields[depth]}`),
    );
    const more = found.length > MOST && html("small", {}, `and ${found.length - MOST} more`);
    const chips = html(
      "div",
      { class: "row" },
      found.slice(0, MOST).map((it) => chip(it, offer)),
      more,
    );
    groups.push(
      html("div", { class: classes("offer", { long: found.length > MANY }) }, heading, chips),
    );
  }
  if (depth) whole.push(button("Back", reopen, { class: "quiet" }));
  const all = html("div", {}, groups, whole.length > 0 && html("div", { class: "row" }, whole));
  [...all.querySelectorAll(".choice")].slice(0, 9).forEach((it, at) => {
    it.setAttribute("aria-keyshortcuts", String(at + 1));
  });
  return all;
}

/** @param {Choose} prompt */
export function choices(prompt) {
  const list = html("div", { class: "choices" }, buttons(prompt, ""));
  /** @type {HTMLInputElement} */
  const search = html("input", {
    id: "search",
    type: "search",
    placeholder: "Pick on the table, or search here",
    "aria-label": "Search the choices",
    input: () => list.replaceChildren(buttons(prompt, search.value.toLowerCase())),
    keydown: (event) => {
      if (/** @type {KeyboardEvent} */ (event).key === "Enter")
        list.querySelector("button")?.click();
    },
  });
  return [new Set(pickable()).size > MANY && search, list];
}
