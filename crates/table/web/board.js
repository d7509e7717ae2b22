// The frame around each field or map: its zoom, its key, and the glide of a counter that has moved.

/** @import {Board} from "./protocol.js" */
import { highlights } from "./counters.js";
import { button, html, paint, part } from "./dom.js";
import { field } from "./field.js";
import { map } from "./map.js";
import { state } from "./state.js";

const ZOOMS = [1, 1.6, 2.5, 4, 7, 12];

/** A frame outlasts its drawing, so it stays scrolled to where it was. */
function frame() {
  const [view, key] = [html("div", { class: "view" }), html("div", { class: "key" })];
  let zoom = 0;
  /** @param {number} change */
  const rezoom = (change) => {
    const x = (view.scrollLeft + view.clientWidth / 2) / view.scrollWidth;
    const y = (view.scrollTop + view.clientHeight / 2) / view.scrollHeight;
    zoom = Math.max(0, Math.min(ZOOMS.length - 1, zoom + change));
    view.style.setProperty("--zoom", String(ZOOMS[zoom]));
    view.scrollTo(
      x * view.scrollWidth - view.clientWidth / 2,
      y * view.scrollHeight - view.clientHeight / 2,
    );
  };
  const zooms = html(
    "div",
    { class: "zoom" },
    button("−", () => rezoom(-1), { "aria-label": "Zoom out" }),
    button("+", () => rezoom(1), { "aria-label": "Zoom in" }),
  );
  return { view, key, figure: html("figure", {}, view, html("figcaption", {}, key, zooms)) };
}

/** @type {ReturnType<typeof frame>[]} */
const frames = [];

/** @param {HTMLElement} view */
function counters(view) {
  const all = /** @type {SVGElement[]} */ ([...view.querySelectorAll(".counter")]);
  return all.map((it) => ({
    it,
    translate: ["--x", "--y"].map((axis) => it.style.getPropertyValue(axis)).join(" "),
  }));
}

/**
 * @param {Board} board
 * @param {ReturnType<typeof frame>} frame
 */
function draw(board, { view, key }) {
  const before = new Map(counters(view).map(({ it, translate }) => [it.dataset.key, translate]));
  const { scrollLeft, scrollTop } = view;
  const isNew = paint(view, [board, highlights(), innerWidth < innerHeight], () => {
    const { drawing, legend } =
      board.shape === "field" ? { drawing: field(board), legend: [] } : map(board);
    const { width, height } = drawing.viewBox.baseVal;
    view.style.setProperty("--ratio", String(width / height));
    view.style.setProperty("--widest", `${width * 1.7}px`);
    key.replaceChildren(...legend, ...board.notes.map((note) => html("span", {}, note)));
    return [drawing];
  });
  if (!isNew) return;
  view.scrollTo(scrollLeft, scrollTop);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const { it, translate } of counters(view)) {
    const from = before.get(it.dataset.key);
    if (from && from !== translate)
      it.animate({ translate: [from, translate] }, { duration: 280, easing: "ease-out" });
  }
}

export function drawBoards() {
  const { boards } = state.scene;
  while (frames.length < boards.length) frames.push(frame());
  paint(part("boards"), boards.length, () => boards.map((_, at) => frames[at].figure));
  boards.forEach((board, at) => draw(board, frames[at]));
}
