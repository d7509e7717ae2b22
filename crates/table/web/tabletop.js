// What lies before each side and in the middle, and the card and dice that came up last.

/** @import {Holdings, Reading, Side, Track} from "./protocol.js" */
import { pile, reading } from "./cards.js";
import { sideColour } from "./colours.js";
import { value } from "./correct.js";
import { highlights, thing } from "./counters.js";
import { classes, html, paint, part } from "./dom.js";
import { player } from "./players.js";
import { state } from "./state.js";

/** @typedef {(key: string) => boolean} Answers Whether a click on a thing here can choose it. */

/**
 * @param {Reading} cell
 * @param {Answers} answers
 */
function cell({ fact, chips, share, side, number }, answers) {
  const chip = (/** @type {{key: string | null, text: string}} */ { key, text }) =>
    html("span", key !== null && answers(key) ? thing("chip", key) : { class: "chip" }, text);
  const shown = chips?.length
    ? [...chips.map(chip), fact.fix && value({ text: "Correct", fix: fact.fix })]
    : value(fact);
  return html(
    "div",
    { class: classes("cell", { number, chips }) },
    fact.name && html("small", {}, fact.name),
    html(
      "div",
      {},
      side !== null && html("i", { class: "dot", "--side": sideColour(side) }),
      shown,
    ),
    share !== null && html("i", { class: "bar", "--share": share }),
  );
}

/**
 * @param {Holdings} holdings
 * @param {string} owner
 * @param {Answers} answers
 */
function holdings({ tracks, piles }, owner, answers) {
  /** @param {Track} it */
  const track = ({ name, cells }) =>
    html(
      "div",
      { class: "track" },
      html("h4", {}, name),
      html(
        "div",
        { class: "cells" },
        cells.map((it) => cell(it, answers)),
      ),
    );
  return [
    tracks.length > 0 && html("div", { class: "tracks" }, tracks.map(track)),
    piles.length > 0 &&
      html(
        "div",
        { class: "piles" },
        piles.map((it) => pile(it, owner, answers)),
      ),
  ];
}

/** @param {Holdings} holdings */
function keysIn({ tracks, piles }) {
  const chips = tracks.flatMap((track) => track.cells.flatMap((it) => it.chips ?? []));
  return new Set([...chips, ...piles.flatMap((it) => it.cards ?? [])].map((it) => it.key));
}

export function drawTabletop() {
  const { sides, middle, prompt, you } = state.scene;
  const actor = "side" in prompt ? prompt.side : null;
  // A copy of a card may lie anywhere, but it is the chooser's own that is meant.
  const own = actor === null ? new Set() : keysIn(sides[actor].holdings);
  /** @type {Answers} */
  const elsewhere = (key) => !own.has(key);
  /** @type {(side: Side, at: number) => HTMLElement} */
  const seat = (side, at) => {
    const isFull = side.holdings.piles.some((it) => it.cards && it.count > 2);
    return html(
      "section",
      {
        class: classes("side", { acting: at === actor, near: at === you.side, full: isFull }),
        "--side": sideColour(at),
        "aria-label": side.name,
      },
      html(
        "header",
        {},
        html("h3", {}, side.name),
        html("small", {}, player(side)),
        side.score && html("b", { class: "score", title: "Score" }, value(side.score)),
      ),
      holdings(side.holdings, side.name, at === actor ? () => true : elsewhere),
    );
  };
  const hasMiddle = middle.piles.length + middle.tracks.length > 0;
  paint(part("tabletop"), [sides, middle, actor, you.side, highlights(), [...state.spread]], () => [
    sides.map(seat),
    hasMiddle &&
      html(
        "section",
        { class: "middle", "aria-label": "The middle of the table" },
        holdings(middle, "", elsewhere),
      ),
  ]);
}

export function drawLately() {
  const { card, dice } = state.scene;
  paint(part("lately"), [card, dice], () => [
    card && reading(card),
    dice.length > 0 &&
      html(
        "div",
        { class: "dice" },
        html("h4", {}, "Last roll"),
        dice.map((face) => html("span", { class: "die" }, face)),
      ),
  ]);
}
