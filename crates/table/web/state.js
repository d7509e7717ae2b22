// What the page remembers between scenes. Everything is drawn from this and the scene.

/** @import {Fix, Scene} from "./protocol.js" */

export const state = {
  /** Set before anything is drawn. */
  scene: /** @type {Scene} */ (/** @type {unknown} */ (null)),
  /** The keys of the arguments that have been picked so far. */
  picked: /** @type {string[]} */ ([]),
  /** The offer that they are for, once that is settled. */
  offer: /** @type {number | null} */ (null),
  /** The keys of the things that a click would pick. */
  lit: /** @type {Set<string>} */ (new Set()),
  /** The piece that the choice seems to be for. */
  acting: /** @type {string | null} */ (null),
  /** The thing whose details are shown. */
  inspected: /** @type {string | null} */ (null),
  /** What the umpire is correcting. */
  fixing: /** @type {Fix | null} */ (null),
  /** The piles that are spread out, by name. */
  spread: /** @type {Set<string>} */ (new Set()),
  tab: "log",
  /** The number of the last notice that was put away. */
  dismissed: 0,
  connected: true,
};

/**
 * Changes what is remembered, and has the page drawn again.
 * @param {Partial<typeof state>} changes
 */
export function update(changes = {}) {
  Object.assign(state, changes);
  document.dispatchEvent(new Event("update"));
}
