// The keyboard. Each key presses a button that is on the page, so it can do nothing that they cannot.

import { reopen } from "./choices.js";
import { update } from "./state.js";

/** @param {string} selector */
function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/**
 * What a key acts on, and whether it presses that or only moves to it.
 * @param {string} key
 * @returns {[HTMLElement | undefined, "click" | "focus"]}
 */
function meaning(key) {
  const choices = all("#prompt .choice, #prompt .outcome");
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[key];
  const isFree = !(document.activeElement instanceof HTMLButtonElement);
  if (step && choices.length) {
    const at = choices.findIndex((it) => it === document.activeElement);
    return [choices.at(at < 0 ? Math.min(step, 0) : (at + step) % choices.length), "focus"];
  }
  if (/^[1-9]$/.test(key)) return [all("#prompt .choice")[Number(key) - 1], "click"];
  if (key === "/") return [all("#search")[0], "focus"];
  const selector = {
    ArrowLeft: "#back",
    ArrowRight: "#forward",
    u: "#undo",
    " ": isFree && "#play, #pause",
    Enter: isFree && "#prompt .choice.primary",
  }[key];
  return [selector ? all(selector)[0] : undefined, "click"];
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || all("dialog[open]").length) return;
  if (event.key === "Escape") {
    update({ inspected: null, fixing: null });
    return reopen();
  }
  const focus = document.activeElement;
  const leavesSearch = focus?.id === "search" && event.key === "ArrowDown";
  if (focus?.matches("input, select, #log") && !leavesSearch) return;
  const [element, deed] = meaning(event.key.length === 1 ? event.key.toLowerCase() : event.key);
  if (!element) return;
  event.preventDefault();
  element[deed]();
}
