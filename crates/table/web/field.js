// The measured field, as seen by the player at its origin.

/** @import {Counter, FieldBoard, Pair} from "./protocol.js" */
import { sideColour } from "./colours.js";
import { counter, thing } from "./counters.js";
import { fitted, svg } from "./dom.js";
import { state } from "./state.js";

/** The longer side of the field, in the units of the drawing. */
const SIZE = 1000;
const MARGIN = 30;
const TALL = 32;
/** Pushing counters apart compares each with all, so a host is left as it stands. */
const MOST_SPREAD = 250;

/**
 * Pieces are points and counters are not, so those that would overlap are moved apart.
 * @param {Pair[]} spots
 * @param {Pair} size Of a counter.
 */
function spread(spots, [wide, tall]) {
  const places = spots.map(([x, y]) => ({ x, y }));
  for (let round = 0; round < 24 && places.length <= MOST_SPREAD; round++) {
    places.forEach((a, at) => {
      for (const b of places.slice(at + 1)) {
        const [across, down] = [wide - Math.abs(a.x - b.x), tall - Math.abs(a.y - b.y)];
        if (across <= 0 || down <= 0) continue;
        const axis = across < down ? "x" : "y";
        const push = (Math.min(across, down) / 2) * (a[axis] < b[axis] ? 1 : -1);
        a[axis] -= push;
        b[axis] += push;
      }
    });
  }
  return places;
}

/**
 * Lines at a round distance, with their figures.
 * @param {FieldBoard} board
 * @param {number} scale
 */
function ruler({ size: [across, deep], unit }, scale) {
  const bases = unit === '"' ? [1, 3, 6, 12] : [1, 2, 5];
  const steps = [0.01, 0.1, 1, 10, 100, 1e3, 1e4, 1e5].flatMap((power) =>
    bases.map((it) => it * power),
  );
  const step = steps.filter((it) => it >= 1 || across < 5).find((it) => it * scale >= 60) ?? across;
  /** @param {number} end */
  const ticks = (end) =>
    Array.from({ length: Math.floor(end / step) + 1 }, (_, at) => +(at * step).toFixed(2));
  const [wide, tall] = [across * scale, deep * scale];
  const lines = [
    ...ticks(across).map((x) => `M${x * scale} 0V${tall}`),
    ...ticks(deep).map((y) => `M0 ${tall - y * scale}H${wide}`),
  ];
  return [
    svg("path", { class: "graticule", d: lines.join("") }),
    ...ticks(across).map((x) =>
      svg("text", { class: "figure", x: x * scale, y: tall + 18 }, x || unit),
    ),
    ...ticks(deep)
      .slice(1)
      .map((y) => svg("text", { class: "figure", x: -15, y: tall - y * scale + 4 }, y)),
  ];
}

/**
 * The point of the field, in its own unit, that is under a pointer.
 * @param {SVGSVGElement} drawing
 * @param {MouseEvent} event
 * @returns {Pair}
 */
export function pointAt(drawing, event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    drawing.getScreenCTM()?.inverse(),
  );
  const scale = Number(drawing.dataset.scale);
  return [x / scale, Number(drawing.dataset.deep) - y / scale];
}

/** The points that can be picked, by their keys. */
export function litPoints() {
  const keys = [...state.lit].filter((key) => key.startsWith("@"));
  return keys.map((key) => ({
    key,
    at: /** @type {Pair} */ (key.slice(1).split(",").map(Number)),
  }));
}

/** @param {FieldBoard} board */
export function field(board) {
  const scale = SIZE / Math.max(...board.size);
  const [wide, tall] = board.size.map((it) => it * scale);
  /** @type {(at: number[]) => Pair} */
  const spot = ([x, y]) => [x * scale, tall - y * scale];
  /** @type {(words: string, x: number, y: number) => SVGElement} */
  const label = (words, x, y) => {
    const half = Math.min(130, words.length * 3.4);
    return fitted(words, 260, 13, {
      class: "place",
      x: Math.max(half, Math.min(wide - half, x)),
      y: Math.min(tall - 5, y),
    });
  };

  const features = board.features.flatMap(({ name, corners }) => {
    const [[left, bottom], [right, top]] = corners.map(spot);
    if (left === right && top === bottom) {
      return [
        svg("path", { class: "pin", d: `M${left - 8} ${top + 6}v-9l8-7 8 7v9z` }),
        label(name, left, top + 22),
      ];
    }
    const area = svg("rect", {
      class: "area",
      x: left,
      y: top,
      width: right - left,
      height: bottom - top,
      rx: 5,
    });
    return [area, label(name, (left + right) / 2, bottom - top > 90 ? top + 17 : bottom + 15)];
  });

  /** @param {Counter} it */
  const landmark = (it) => {
    const [x, y] = spot(it.at);
    const ring = svg("circle", { cx: x, cy: y, r: 26 });
    return svg(
      "g",
      { ...thing("landmark", it.key), "--side": sideColour(it.side) },
      svg("title", {}, it.name),
      ring,
      label(it.name, x, y + 40),
    );
  };
  const pieces = board.counters.filter((it) => !it.landmark);
  const size = Math.max(0.7, Math.min(1.45, 6.3 / Math.sqrt(pieces.length)));
  const spots = pieces.map((it) => spot(it.at));
  const places = spread(spots, [62 * size, (TALL + 2) * size]);
  const leads = places.map(({ x, y }, at) => `M${spots[at].join(" ")}L${x} ${y}`);

  const points = litPoints();
  const radius = Math.min(8, Math.max(4, 42 / Math.sqrt(points.length)));
  return svg(
    "svg",
    {
      class: "field",
      viewBox: `${-MARGIN} ${-MARGIN / 2} ${wide + MARGIN * 1.5} ${tall + MARGIN * 1.4}`,
      "data-scale": scale,
      "data-deep": board.size[1],
      "data-unit": board.unit,
    },
    svg("rect", { class: "cloth", width: wide, height: tall, rx: 4 }),
    ruler(board, scale),
    features,
    board.counters.filter((it) => it.landmark).map(landmark),
    svg("path", { class: "lead", d: leads.join("") }),
    pieces.map((it, at) => counter(it, { ...places[at], scale: size, tall: TALL })),
    points.map(({ key, at }) =>
      svg("circle", { ...thing("spot", key), cx: spot(at)[0], cy: spot(at)[1], r: radius }),
    ),
  );
}
