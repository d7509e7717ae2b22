// Colours for sides and for ground. A name that says a colour gets it, and the others take turns.

import { state } from "./state.js";

/** @type {[RegExp, string][]} */
const SIDES = [
  [/\bblue\b/i, "#2f62b0"],
  [/\breds?\b/i, "#b93d32"],
  [/\bgreen\b/i, "#2f7d4c"],
  [/\b(yellow|gold)\b/i, "#a8770c"],
  [/\b(purple|violet)\b/i, "#7a4ba3"],
  [/\borange\b/i, "#c25e14"],
  [/\bgr[ae]y\b/i, "#68707a"],
  [/\bblack\b/i, "#26262b"],
  [/\bwhite\b/i, "#9c9484"],
];

/** @type {[RegExp, string][]} */
const GROUND = [
  [/clear|open|plain|firm|field|flat|grass|none/i, "#ece6c9"],
  [/wood|forest|jungle|tree|orchard/i, "#a9c590"],
  [/hill|upland|ridge|slope|height/i, "#dcc08e"],
  [/mountain|cliff|rock|rough/i, "#b9a690"],
  [/marsh|swamp|bog|fen/i, "#b2cdbf"],
  [/sea|lake|water|ocean|river|coast/i, "#b3d2e4"],
  [/city|fort|castle/i, "#c9aaa6"],
  [/town|village|farm/i, "#e3c6b4"],
  [/desert|sand|beach/i, "#f0dc9c"],
  [/snow|ice/i, "#f3f6f8"],
];
const OTHER_GROUND = ["#d9cfe6", "#cfdcb0", "#e8cfa8", "#bfd9d6", "#e6c4cc", "#c8cde0", "#d6d2c4"];

/** @param {number | null} side */
export function sideColour(side) {
  if (side === null) return "#6b6355";
  const named = state.scene.sides.map(({ name }) => SIDES.find(([word]) => word.test(name))?.[1]);
  const free = SIDES.map(([, colour]) => colour).filter((colour) => !named.includes(colour));
  const turn = named.slice(0, side).filter((colour) => !colour).length;
  return named[side] ?? free[turn] ?? `hsl(${side * 47} 45% 40%)`;
}

/**
 * A different colour for each kind of ground, as far as they go.
 * @param {string[]} names
 */
export function groundColours(names) {
  /** @type {Map<string, string>} */
  const colours = new Map();
  const used = new Set();
  let others = 0;
  for (const name of new Set(names)) {
    const own = GROUND.find(([word, colour]) => word.test(name) && !used.has(colour))?.[1];
    colours.set(name, own ?? OTHER_GROUND[others++ % OTHER_GROUND.length]);
    used.add(own);
  }
  return colours;
}
