// Cards and piles.

/** @import {Card, Pile} from "./protocol.js" */
import { thing } from "./counters.js";
import { button, classes, html } from "./dom.js";
import { state, update } from "./state.js";

const PIPS = new Map(Object.entries({ hearts: "♥", diamonds: "♦", spades: "♠", clubs: "♣" }));
/** A pile that is nobody's is squared up if it has more cards than this. */
const MOST_LAID_OUT = 5;
const MOST_BACKS = 13;

/** @param {Card} card */
function look({ suit, name }) {
  const pip = PIPS.get(suit.toLowerCase());
  return { pip, red: pip === "♥" || pip === "♦", named: [...name].length > 3 };
}

/** @param {Card} card */
function effects(card) {
  return card.effects.map(({ name, story, text }) =>
    html(
      "p",
      {},
      card.effects.length > 1 && name && html("b", {}, `${name}: `),
      story && html("em", {}, `${story} `),
      text,
    ),
  );
}

/** @param {Card} card */
function figures(card) {
  const all = card.figures.map(([name, value]) =>
    html("span", {}, `${name} `, html("b", {}, value)),
  );
  return all.length > 0 && html("div", { class: "figures" }, all);
}

/**
 * @param {Card} card
 * @param {boolean} answers Whether a click on it can choose it.
 */
function face(card, answers) {
  const { pip, red, named } = look(card);
  const style = classes("card", { red, named });
  return html(
    "div",
    {
      ...(answers ? thing(style, card.key) : { class: style, "data-shows": card.key }),
      title: card.title,
    },
    html("b", { class: "rank" }, card.name),
    html("span", { class: pip ? "pip" : "suit" }, pip ?? card.suit),
    // There may not be room for all, and the effect is written after its conditions.
    named && [figures(card), ...effects(card).reverse()],
  );
}

/**
 * A card with all its text, which can be read at any length.
 * @param {Card} card
 */
export function reading(card) {
  const corner = !look(card).named && face({ ...card, effects: [] }, false);
  const label = card.label && html("small", {}, ` ${card.label}`);
  return html(
    "div",
    { class: "reading" },
    corner,
    html("div", {}, html("h3", {}, card.title, label), figures(card), effects(card)),
  );
}

/**
 * @param {Pile} pile
 * @param {string} owner The name of the side that has it, or nothing.
 * @param {(key: string) => boolean} answers
 */
export function pile({ name, count, cards, stock }, owner, answers) {
  const id = `${owner}/${name}`;
  const isLarge = count > (owner ? 2 * MOST_BACKS : MOST_LAID_OUT);
  const isWanted = cards?.some(({ key }) => state.lit.has(key) && answers(key));
  const isSpread = !stock && (!isLarge || (cards !== null && (isWanted || state.spread.has(id))));
  const toggle = () => {
    if (!state.spread.delete(id)) state.spread.add(id);
    update();
  };
  const back = () => html("div", { class: "card back" });
  const laid =
    cards?.map((card) => face(card, answers(card.key))) ??
    Array.from({ length: Math.min(count, MOST_BACKS) }, back);
  const squared = html(
    "div",
    { class: classes("card stack", { back: !cards }) },
    html("b", {}, count),
  );
  const shown = count === 0 ? html("div", { class: "card empty" }) : isSpread ? laid : squared;
  const opener =
    isLarge && cards !== null && button(isSpread ? "Close" : "Look", toggle, { class: "link" });
  return html(
    "div",
    { class: "pile" },
    html("h4", {}, name, isSpread && count > 1 && html("span", {}, ` ${count}`), opener),
    html(
      "div",
      { class: classes("cards", { fanned: isSpread && !cards, tight: isSpread && count > 7 }) },
      shown,
    ),
  );
}
