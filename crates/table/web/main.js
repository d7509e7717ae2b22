// Draws each scene, and turns a click on the table into a choice, a correction or a closer look.

import { drawBoards } from "./board.js";
import { pick, pickable, reopen } from "./choices.js";
import { correct, wanted } from "./correct.js";
import { classes, part } from "./dom.js";
import { litPoints, pointAt } from "./field.js";
import { drawBanners, drawHeader } from "./header.js";
import { onKey } from "./keys.js";
import { drawDetail, drawPanels } from "./panels.js";
import { drawPrompt } from "./prompt.js";
import { follow } from "./server.js";
import { state, update } from "./state.js";
import { drawLately, drawTabletop } from "./tabletop.js";
import { drawTransport } from "./transport.js";

/** How far from a point a finger may land, in units of the field's drawing. */
const REACH = 45;

/** A side that is picking among its own pieces has done with the last. */
function acting() {
  const { prompt, rosters } = state.scene;
  if (prompt.kind !== "choose") return null;
  const own = rosters.flatMap((it) => it.rows).filter((it) => it.side === prompt.side);
  return own.some((it) => state.lit.has(it.key)) ? null : prompt.piece;
}

function draw() {
  drawBanners();
  if (!state.scene) return;
  const { boards, playable, sides, middle, stamp } = state.scene;
  const options = wanted()?.options.flatMap(({ key }) => (wanted()?.kind === "one" && key) || []);
  state.lit = new Set(options ?? pickable());
  state.acting = acting();
  const isBare = !boards.length && !sides.length && !middle.tracks.length;
  document.body.className = classes("", {
    mapless: !boards.length,
    unplayable: !playable,
    bare: isBare || (!playable && !boards.length),
  });
  document.body.dataset.stamp = stamp;
  for (const drawPart of [
    drawHeader,
    drawBoards,
    drawTabletop,
    drawLately,
    drawDetail,
    drawPrompt,
    drawTransport,
    drawPanels,
  ])
    drawPart();
}

/**
 * Gives whether the click was taken as a point on the field.
 * @param {SVGSVGElement} field
 * @param {MouseEvent} event
 */
function onField(field, event) {
  const [x, y] = pointAt(field, event);
  if (wanted()?.kind === "point") {
    void correct(`(${[x, y].map((it) => it.toFixed(1) + field.dataset.unit).join(", ")})`);
    return true;
  }
  const points = litPoints().map(({ key, at }) => ({
    key,
    away: Math.hypot(at[0] - x, at[1] - y),
  }));
  const nearest = points.reduce((a, b) => (b.away < a.away ? b : a), {
    key: "",
    away: REACH / Number(field.dataset.scale),
  });
  if (nearest.key) pick(nearest.key);
  return nearest.key !== "";
}

/** @param {MouseEvent} event */
function onClick(event) {
  const { target } = event;
  if (!(target instanceof Element) || target.closest("button")) return;
  /** @type {HTMLElement | null} */
  const thing = target.closest("[data-key], [data-shows]");
  const { key: own = "", within = "", shows } = thing?.dataset ?? {};
  const key = [own, ...within.split("|")].find((it) => state.lit.has(it));
  /** @type {SVGSVGElement | null} */
  const field = target.closest("svg.field");
  if (!key && field && onField(field, event)) return;
  const option = wanted()?.options.find((it) => it.key === key);
  if (option) void correct(option.value);
  else if (key) pick(key);
  else if (state.picked.length) reopen();
  else update({ inspected: state.inspected === (shows ?? own) ? null : (shows ?? own) });
}

document.addEventListener("update", draw);
document.addEventListener("keydown", onKey);
addEventListener("resize", draw);
for (const id of ["stage", "pieces"]) part(id).addEventListener("click", onClick);

void follow((scene) => {
  const isSame = scene.edition === state.scene?.edition;
  const fixing = isSame && scene.you.umpire ? state.fixing : null;
  Object.assign(state, {
    scene,
    fixing,
    connected: true,
    inspected: isSame && !state.picked.length ? state.inspected : null,
  });
  reopen();
});
