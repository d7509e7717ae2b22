// Who plays each side, and the form for a new game.

/** @import {Side} from "./protocol.js" */
import { sideColour } from "./colours.js";
import { button, html, paint, part } from "./dom.js";
import { form, labelled } from "./inputs.js";
import { act, call, reason } from "./server.js";
import { state, update } from "./state.js";

/** @type {Record<string, string>} */
const BOTS = { random: "Random bot", "mcts:100": "Quick bot", "mcts:1000": "Careful bot" };

/** @param {Side} side */
export function player({ bot, seat }) {
  const people = {
    yours: "You",
    free: "Free seat",
    taken: "Another player",
    away: "Another player, away",
    none: "A person",
  };
  return bot ? (BOTS[bot] ?? `Bot (${bot})`) : people[seat];
}

/**
 * @param {Side} side
 * @param {boolean} maySwap Whether a bot may become a person, or a person a bot.
 */
function picker({ name, bot }, maySwap) {
  const kinds = Object.entries({
    "": "A person",
    ...BOTS,
    ...(bot && !BOTS[bot] ? { [bot]: `Bot (${bot})` } : {}),
  });
  const options = kinds.map(([value, label]) =>
    html(
      "option",
      { value, selected: value === (bot ?? ""), disabled: !maySwap && !value !== !bot },
      label,
    ),
  );
  return html("select", { "aria-label": `Who plays ${name}` }, options);
}

/** @type {(side: Side, at: number, ...controls: import("./dom.js").Child[]) => HTMLElement} */
const row = (side, at, ...controls) =>
  html(
    "div",
    { class: "field" },
    html("span", {}, html("i", { class: "dot", "--side": sideColour(at) }), side.name),
    html("div", { class: "row" }, controls),
  );

export function newGame() {
  const { sides, next_options: options, watching } = state.scene;
  const dialog = /** @type {HTMLDialogElement} */ (part("dialog"));
  const pickers = sides.map((side) => picker(side, true));
  const fields = options.map(labelled);
  const input = /** @type {const} */ ({
    kind: "flag",
    takes: "",
    options: /** @type {never[]} */ ([]),
  });
  const label = "Umpire mode: enter the dice and cards of a real table";
  const umpire = labelled({
    name: "",
    label,
    value: watching.mode === "umpire" ? "yes" : "no",
    input,
  });
  const trouble = html("p", { class: "trouble", role: "alert" });
  const start = () => {
    const game = {
      bots: pickers.map((it) => it.value || null),
      options: Object.fromEntries(options.map(({ name }, at) => [name, fields[at].read()])),
      umpire: umpire.read() === "yes",
    };
    call("act", { do: "new_game", stamp: "", ...game }).then(
      () => dialog.close(),
      (error) => (trouble.textContent = reason(error)),
    );
  };
  dialog.replaceChildren(
    form(
      start,
      html("h2", {}, "New game"),
      sides.map((side, at) => row(side, at, pickers[at])),
      fields.length > 0 && html("h3", {}, "Options"),
      fields.map((it) => it.element),
      html("hr"),
      umpire.element,
      trouble,
      html(
        "div",
        { class: "row" },
        html("button", { class: "primary" }, "Start"),
        button("Cancel", () => dialog.close(), { class: "quiet" }),
      ),
    ),
  );
  dialog.showModal();
}

/** Counts the changes that were refused, after which the lists must be set back. */
let refusals = 0;

export function drawPlayers() {
  const { sides, you, options, watching } = state.scene;
  const seats = sides.map((side) => ({ ...side, score: null, holdings: null }));
  paint(part("players"), [seats, you, options, refusals], () => {
    const pickers = sides.map((side) => picker(side, side.may_swap));
    const change = async () => {
      if (await act("players", { bots: pickers.map((it) => it.value || null) })) return;
      refusals += 1;
      update();
    };
    for (const it of pickers) {
      it.addEventListener("change", change);
      it.disabled = !you.manages;
    }
    const rows = sides.map((side, at) => {
      const sit =
        side.may_sit && button("Sit here", () => act("sit", { sides: [at] }), { class: "small" });
      const stand =
        side.may_stand && button("Get up", () => act("stand", { side: at }), { class: "small" });
      return row(
        side,
        at,
        !side.bot && side.seat !== "none" && html("small", {}, player(side)),
        sit,
        stand,
        pickers[at],
      );
    });
    const advice = watching.secrets
      ? "This game has secrets. Until a new game, nobody can change seats or take over from another side's bot."
      : "Another player can open this page in their own browser, and sit at a side.";
    const keys =
      "Keys: 1 to 9 choose, the arrows move among the choices, / searches them, Escape starts a choice again, U undoes, and Space pauses. In a record, the arrows step.";
    return [
      rows,
      watching.mode === "play" && sides.length > 1 && html("p", { class: "note" }, advice),
      options.length > 0 && html("h3", {}, "Options"),
      options.map(({ label, value }) =>
        html("div", { class: "field" }, html("span", {}, label), html("b", {}, value)),
      ),
      html("p", { class: "note" }, keys),
    ];
  });
}
