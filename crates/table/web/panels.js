// The tabs beside the table, and the details of whatever was last clicked on it.

/** @import {Fact, Line, Roster, Rule} from "./protocol.js" */
import { reading } from "./cards.js";
import { drawCharts } from "./charts.js";
import { sideColour } from "./colours.js";
import { removal, value } from "./correct.js";
import { highlights, thing } from "./counters.js";
import { button, classes, html, paint, part } from "./dom.js";
import { drawPlayers } from "./players.js";
import { call, complain } from "./server.js";
import { state, update } from "./state.js";

/** @param {Line[]} log */
function lines(log) {
  const sideOf = (/** @type {Line} */ { kind, text }) =>
    kind === "choice"
      ? state.scene.sides.findIndex(({ name }) => text.startsWith(`${name}: `))
      : -1;
  return html(
    "ol",
    {},
    log.map((it) =>
      html("li", { class: it.kind, "--side": sideOf(it) >= 0 && sideColour(sideOf(it)) }, it.text),
    ),
  );
}

function drawLog() {
  const [element, { log, earlier }] = [part("log"), state.scene];
  const showAll = async () => element.replaceChildren(lines(await (await call("log")).json()));
  const { scrollTop } = element;
  const isNew = paint(element, log, () => [
    log.length > 0 ? lines(log) : html("p", { class: "note" }, "Nothing has happened yet."),
    earlier &&
      button("Show the whole log", () => showAll().catch(complain), { class: "quiet small" }),
  ]);
  if (isNew) element.scrollTop = scrollTop;
}

/** @param {Roster} roster */
function roster({ name, rows }) {
  const head = html(
    "tr",
    {},
    html("th", {}, name),
    rows[0]?.facts.map((it) => html("th", {}, it.name)),
  );
  const body = rows.map((piece) =>
    html(
      "tr",
      { class: classes("", { out: piece.out }) },
      html(
        "th",
        thing("piece", piece.key),
        html("i", { class: "dot", "--side": sideColour(piece.side) }),
        piece.name,
      ),
      piece.facts.map((it) => html("td", {}, value(it))),
      piece.cell !== null && html("td", {}, removal(piece)),
    ),
  );
  return html("table", { class: "roster" }, head, body);
}

function drawPieces() {
  const [element, { rosters }] = [part("pieces"), state.scene];
  const { scrollLeft, scrollTop } = element;
  if (paint(element, [rosters, highlights()], () => rosters.map(roster)))
    element.scrollTo(scrollLeft, scrollTop);
}

function drawSequence() {
  const { sequence, clock } = state.scene;
  const letters = (/** @type {string} */ name) => name.toLowerCase().replace(/\s/g, "");
  const now = letters(clock.steps?.names[clock.steps.now ?? -1] ?? "");
  /** @type {(rules: Rule[]) => HTMLElement} */
  const list = (rules) =>
    html(
      "ul",
      {},
      rules.map(({ name, step, text, parts }) =>
        html(
          "li",
          { class: classes("", { step }), "aria-current": step && letters(name) === now && "step" },
          name && html("b", {}, `${name} `),
          text,
          parts.length > 0 && list(parts),
        ),
      ),
    );
  paint(part("sequence"), [sequence, now], () => [list(sequence)]);
}

export function drawPanels() {
  const { playable, rosters, sequence } = state.scene;
  const all = [
    { id: "log", name: "Log", draw: drawLog, isShown: playable },
    { id: "charts", name: "Charts", draw: drawCharts, isShown: true },
    { id: "pieces", name: "Pieces", draw: drawPieces, isShown: rosters.length > 0 },
    { id: "sequence", name: "Sequence", draw: drawSequence, isShown: sequence.length > 0 },
    { id: "players", name: "Players", draw: drawPlayers, isShown: playable },
  ];
  const tabs = all.filter((it) => it.isShown);
  const open = tabs.find((it) => it.id === state.tab) ?? tabs[0];
  paint(
    part("tabs"),
    tabs.map((it) => it.id),
    () =>
      tabs.map(({ id, name }) => button(name, () => update({ tab: id }), { "aria-controls": id })),
  );
  for (const tab of part("tabs").children)
    tab.ariaPressed = String(tab.getAttribute("aria-controls") === open.id);
  for (const it of all) part(it.id).hidden = it !== open;
  void open.draw();
}

/** @param {Fact[]} facts */
function factList(facts) {
  return html(
    "dl",
    {},
    facts.map((it) => html("div", {}, html("dt", {}, it.name), html("dd", {}, value(it)))),
  );
}

export function drawDetail() {
  const { rosters, boards, sides, middle } = state.scene;
  const isIt = (/** @type {{key: string}} */ { key }) => key === state.inspected;
  const piece = rosters.flatMap((it) => it.rows).find(isIt);
  const space = boards.flatMap((it) => ("spaces" in it ? it.spaces : [])).find(isIt);
  const piles = [middle, ...sides.map((it) => it.holdings)].flatMap((it) => it.piles);
  const card = piles
    .flatMap((it) => it.cards ?? [])
    .find((it) => isIt(it) && it.effects.length + it.figures.length > 0);
  const other = piece ?? space;
  paint(part("detail"), [other, card], () => [
    (other || card) &&
      button("×", () => update({ inspected: null }), {
        class: "quiet close",
        "aria-label": "Close",
      }),
    other && [html("h3", {}, other.name, " ", piece && removal(piece)), factList(other.facts)],
    card && reading(card),
  ]);
}
