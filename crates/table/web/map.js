// Maps of hexes, squares and linked areas.

/** @import {Border, MapBoard, Pair, Space} from "./protocol.js" */
import { groundColours, sideColour } from "./colours.js";
import { counter, thing, token } from "./counters.js";
import { classes, fitted, grouped, html, svg } from "./dom.js";
import { state } from "./state.js";

const RADIUS = 52;
const RISE = RADIUS * Math.sqrt(3);
const SQUARE = 90;
const [AREA_WIDE, AREA_TALL] = [140, 100];

/**
 * @typedef {object} Geometry
 * @property {Pair} size
 * @property {Pair[]} centres
 * @property {string} outline Of a space whose centre is the origin.
 * @property {Pair} half Half the width and height of what can be drawn in a space.
 * @property {number} side The length of a border.
 */

/**
 * @param {MapBoard} board
 * @returns {Geometry}
 */
function geometry({ shape, size: [columns, rows], spaces }) {
  /** @type {(place: (column: number, row: number) => Pair) => Pair[]} */
  const grid = (place) => spaces.map((_, at) => place(at % columns, Math.floor(at / columns)));
  if (shape === "hexes") {
    return {
      size: [RADIUS * (1.5 * columns + 0.5), RISE * (rows + (columns > 1 ? 0.5 : 0))],
      centres: grid((column, row) => [
        RADIUS * (1 + 1.5 * column),
        RISE * (row + 0.5 + (column % 2) / 2),
      ]),
      outline: `M${-RADIUS} 0l${RADIUS / 2} ${-RISE / 2}h${RADIUS}L${RADIUS} 0l${-RADIUS / 2} ${RISE / 2}h${-RADIUS}z`,
      half: [38, RISE / 2],
      side: RADIUS,
    };
  }
  if (shape === "squares") {
    return {
      size: [SQUARE * columns, SQUARE * rows],
      centres: grid((column, row) => [SQUARE * (column + 0.5), SQUARE * (rows - row - 0.5)]),
      outline: `M${-SQUARE / 2} ${-SQUARE / 2}h${SQUARE}v${SQUARE}h${-SQUARE}z`,
      half: [SQUARE / 2, SQUARE / 2],
      side: SQUARE,
    };
  }
  // Areas have no coordinates of their own, so they are turned to suit the screen.
  const isUpright = innerWidth < innerHeight === columns > rows;
  const [wide, tall] = isUpright
    ? [AREA_WIDE + 24, AREA_TALL + 22]
    : [AREA_WIDE + 50, AREA_TALL + 36];
  /** @type {(at: Pair, shift: number) => Pair} */
  const place = ([column, row], shift) =>
    isUpright
      ? [wide * (row + shift), tall * (column + shift)]
      : [wide * (column + shift), tall * (row + shift)];
  const [x, y, r] = [AREA_WIDE / 2, AREA_TALL / 2, 22];
  return {
    size: place([columns, rows], 0),
    centres: spaces.map(({ at }) => place(at ?? [0, 0], 0.5)),
    outline: `M${-x} ${r - y}q0 ${-r} ${r} ${-r}H${x - r}q${r} 0 ${r} ${r}V${y - r}q0 ${r} ${-r} ${r}H${r - x}q${-r} 0 ${-r} ${-r}z`,
    half: [x - 6, y],
    side: 0,
  };
}

/**
 * A link between areas. One that would pass under another area bows out to clear it.
 * @param {Pair} from
 * @param {Pair} to
 */
function link([x0, y0], [x1, y1]) {
  const across = x0 === x1 && Math.abs(y0 - y1) > AREA_TALL * 2 ? AREA_WIDE * 1.3 : 0;
  const down = y0 === y1 && Math.abs(x0 - x1) > AREA_WIDE * 2 ? AREA_TALL * 1.3 : 0;
  return `M${x0} ${y0}Q${(x0 + x1) / 2 + across} ${(y0 + y1) / 2 + down} ${x1} ${y1}`;
}

/**
 * @param {Border} border
 * @param {Geometry} geometry
 */
function borderPath({ crosses, pairs }, { centres, side }) {
  const lines = pairs.map(([a, b]) => {
    const [[x0, y0], [x1, y1]] = [centres[a], centres[b]];
    if (!side) return link(centres[a], centres[b]);
    if (crosses) return `M${x0} ${y0}L${x1} ${y1}`;
    const apart = Math.hypot(x1 - x0, y1 - y0);
    // Squares that meet at a corner have no side in common.
    const half = (apart > SQUARE * 1.2 ? side / 5 : side) / 2 / apart;
    const [x, y, dx, dy] = [(x0 + x1) / 2, (y0 + y1) / 2, (y1 - y0) * half, (x1 - x0) * half];
    return `M${x - dx} ${y + dy}L${x + dx} ${y - dy}`;
  });
  return lines.join("");
}

/** @param {Border[]} borders */
function borderStyles(borders) {
  /** @type {Record<string, number>} */
  const counts = { way: 0, water: 0, wall: 0 };
  return borders.map(({ name, crosses }) => {
    const sort = crosses
      ? "way"
      : /river|stream|brook|creek|canal|water|sea/i.test(name)
        ? "water"
        : "wall";
    return `border ${sort} nth${counts[sort]++ % 3}`;
  });
}

/**
 * The keys of a space, and on a grid of its column and row.
 * @param {MapBoard} board
 * @param {number} at
 */
function keysOf({ shape, size: [columns], spaces }, at) {
  const lines = [`column ${(at % columns) + 1}`, `row ${Math.floor(at / columns) + 1}`];
  return [spaces[at].key, ...(shape === "areas" ? [] : lines)];
}

/**
 * What is written and laid on a space, around its centre.
 * @param {MapBoard} board
 * @param {Space} space
 * @param {Geometry} geometry
 * @param {boolean} isCovered Whether a counter stands on it.
 */
function contents(
  { shape },
  { name, owner, words, tokens },
  { half: [across, down], outline },
  isCovered,
) {
  const isArea = shape === "areas";
  const isDisc = shape === "squares" && !isCovered;
  const isSmall = isCovered || (!isArea && tokens.some((it) => !it.text));
  const radius = Math.min(isSmall ? 9 : isArea ? 17 : 21, across / tokens.length);
  const row = isCovered || isSmall ? (isArea ? down : -down + 23) : isArea ? 7 : 0;
  /** @param {number} at */
  const along = (at) =>
    isCovered && !isArea ? -across + 2 : (at - (tokens.length - 1) / 2) * radius * 2.25;
  return [
    owner !== null &&
      svg(isDisc ? "circle" : "path", {
        class: isDisc ? "disc" : "held",
        r: 33,
        d: outline,
        "--side": sideColour(owner),
      }),
    isArea
      ? fitted(name, across * 2, 18, { class: "name", y: -down + 25 })
      : svg(
          "text",
          { class: "number", x: shape === "squares" ? -across + 12 : 0, y: -down + 12 },
          name,
        ),
    words.length > 0 &&
      fitted(words.join(" · "), across * 1.9, isArea ? 13 : 12, {
        class: "place",
        y: down - (isArea ? 9 : 5),
      }),
    ...tokens.map((it, at) =>
      token(
        it,
        along(at),
        isCovered && !isArea ? (at - (tokens.length - 1) / 2) * 19 : row,
        radius,
      ),
    ),
  ];
}

/** @param {MapBoard} board */
export function map(board) {
  const { shape, spaces } = board;
  const layout = geometry(board);
  const { size, centres, outline, half } = layout;
  const colours = groundColours(spaces.flatMap(({ ground }) => ground ?? []));
  const stacks = grouped(board.counters, ({ at }) => at[0]);
  /** @param {number} at */
  const transform = (at) => `translate(${centres[at].join(" ")})`;

  const ground = spaces.map((space, at) => {
    const [key, ...lines] = keysOf(board, at);
    const traits = { ...thing("space", key, ...lines), d: outline, transform: transform(at) };
    const title = svg(
      "title",
      {},
      [space.name, ...space.facts.map((it) => `${it.name}: ${it.text}`)].join("\n"),
    );
    return svg("path", { ...traits, "--ground": colours.get(space.ground ?? "") }, title);
  });
  const glows = spaces.flatMap(({ key }, at) => {
    const isLit = keysOf(board, at).some((it) => state.lit.has(it));
    const picked = state.picked.includes(key) || state.inspected === key;
    return isLit || picked
      ? svg("path", {
          class: classes("glow", { picked }),
          "data-key": key,
          d: outline,
          transform: transform(at),
        })
      : [];
  });
  const counters = [...stacks].flatMap(([at, stack]) => {
    const isArea = shape === "areas";
    const columns = Math.ceil(Math.sqrt(stack.length * (isArea ? 3 : 1)));
    const [across, rows] = [Math.min(columns, stack.length), Math.ceil(stack.length / columns)];
    const scale = Math.min(
      isArea ? 0.8 : 1,
      (half[0] * 2.1) / 62 / across,
      (isArea ? 52 : 76) / 58 / rows,
    );
    return stack.map((it, place) => {
      const x = centres[at][0] + ((place % columns) - (across - 1) / 2) * 62 * scale;
      const y =
        centres[at][1] +
        (isArea ? 7 : 0) +
        (Math.floor(place / columns) - (rows - 1) / 2) * 58 * scale;
      return counter(it, { x, y, scale, tall: 56 }, keysOf(board, at));
    });
  });
  const styles = borderStyles(board.borders);
  const borders = board.borders.map((it, at) =>
    svg("path", { class: styles[at], d: borderPath(it, layout) }),
  );
  const links = svg("path", {
    class: "link",
    d: board.links.map(([a, b]) => link(centres[a], centres[b])).join(""),
  });
  const drawing = svg(
    "svg",
    { class: shape, viewBox: `-6 -6 ${size[0] + 12} ${size[1] + 12}` },
    ...(shape === "areas" ? [links, borders, ground] : [ground, borders]),
    glows,
    counters,
    spaces.map((space, at) =>
      svg(
        "g",
        { class: "contents", transform: transform(at) },
        contents(board, space, layout, stacks.has(at)),
      ),
    ),
  );
  const legend = [
    ...[...colours].map(([name, colour]) =>
      html("span", {}, html("i", { class: "swatch", "--ground": colour }), name),
    ),
    ...board.borders.map(({ name }, at) =>
      html(
        "span",
        {},
        svg("svg", { viewBox: "0 0 44 16" }, svg("path", { class: styles[at], d: "M6 8H38" })),
        name,
      ),
    ),
  ];
  return { drawing, legend };
}
