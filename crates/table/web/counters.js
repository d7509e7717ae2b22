// Counters and tokens, in a drawing.

/** @import {Counter, Token} from "./protocol.js" */
import { sideColour } from "./colours.js";
import { classes, fitted, svg } from "./dom.js";
import { state } from "./state.js";

/**
 * The classes and data that make a thing on the table answer to a click. The first key is its own,
 * and the others are of what it stands in.
 * @param {string} style
 * @param {(string | null)[]} keys
 */
export function thing(style, ...keys) {
  const [own] = keys;
  const isLit = own !== null && state.lit.has(own);
  const isActive = own !== null && state.acting === own;
  const isPicked = own !== null && (state.picked.includes(own) || state.inspected === own);
  const traits = { lit: isLit, active: isActive, picked: isPicked };
  return { class: classes(style, traits), "data-key": own, "data-within": keys.slice(1).join("|") };
}

/** What a counter's drawing depends on, besides the counter. */
export function highlights() {
  const sides = state.scene.sides.map((side) => side.name);
  return [[...state.lit], state.picked, state.inspected, state.acting, sides];
}

/**
 * A counter whose centre is at a point. It is drawn 60 wide, and then scaled.
 * @param {Counter} counter
 * @param {{x: number, y: number, scale: number, tall: number}} place
 * @param {(string | null)[]} within
 */
export function counter(
  { key, name, side, sort, ratings, tally, flagged },
  { x, y, scale, tall },
  within = [],
) {
  const [left, top] = [-30, -tall / 2];
  const isSquare = tall > 45;
  // The last word of a name such as `HorseArtillery` or "the Free Towns" says the most.
  const word = [...(sort.split(/\s+|(?<=\p{Ll})(?=\p{Lu})/u).at(-1) ?? "")];
  const kind = !isSquare && word.length > 9 ? `${word.slice(0, 7).join("")}.` : word.join("");
  const lines = isSquare ? [kind, ratings.join("·")] : [`${kind} ${ratings.join("·")}`.trim()];
  const hasFigures = lines.some(Boolean);
  const nameAt = hasFigures ? top + (isSquare ? 15 : 13) : 4;
  const face = svg(
    "g",
    { transform: `scale(${scale})` },
    svg("rect", { class: "halo", x: left - 4, y: top - 4, width: 68, height: tall + 8, rx: 8 }),
    svg("rect", { class: "body", x: left, y: top, width: 60, height: tall, rx: 4 }),
    flagged && svg("path", { class: "flag", d: `M${left + 1} ${-top - 16}v12q0 3 3 3h12z` }),
    fitted(name, 56, isSquare ? 12 : 11, { y: nameAt }),
    isSquare
      ? [fitted(lines[0], 54, 10, { class: "sort", y: 1 }), fitted(lines[1], 52, 20, { y: 21 })]
      : fitted(lines[0], 54, 10, { class: "sort", y: top + 26 }),
    tally !== null && [
      svg("circle", { class: "tally", cx: 28, cy: -top - 3, r: 9 }),
      fitted(tally, 15, 12, { class: "tally", x: 28, y: -top + 1 }),
    ],
  );
  const traits = {
    ...thing("counter", key, ...within),
    "--side": sideColour(side),
    "--x": `${x}px`,
    "--y": `${y}px`,
  };
  return svg("g", traits, svg("title", {}, name), face);
}

/**
 * @param {Token} token
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function token({ side, text, title }, x, y, radius) {
  const owner = side === null ? "" : ` (${state.scene.sides[side].name})`;
  return svg(
    "g",
    { class: "token", transform: `translate(${x} ${y})`, "--side": sideColour(side) },
    svg("title", {}, title + owner),
    svg("circle", { r: radius }),
    fitted(text || [...title][0], radius * 1.8, radius * 1.25, { y: radius * 0.42 }),
  );
}
