// The box that says what the game is waiting for, and takes the answer.

/** @import {Need, Scene} from "./protocol.js" */
import { choices } from "./choices.js";
import { sideColour } from "./colours.js";
import { correction } from "./correct.js";
import { button, classes, html, paint, part } from "./dom.js";
import { form } from "./inputs.js";
import { newGame } from "./players.js";
import { act } from "./server.js";
import { state } from "./state.js";

/** A draw with more outcomes than this is typed, or picked from a list that drops down. */
const MOST_BUTTONS = 24;

/**
 * @param {string} words
 * @param {number | null} side
 */
function heading(words, side = null) {
  return html(
    "h2",
    {},
    side !== null && html("i", { class: "dot", "--side": sideColour(side) }),
    words,
  );
}

/** @param {import("./dom.js").Child[]} children */
function row(...children) {
  return html("div", { class: "row" }, children);
}

/** @param {Need} need */
function entry(need) {
  const box = html("input", {
    type: "text",
    id: "entry",
    list: !need.dice && "outcomes",
    autocomplete: "off",
    "aria-label": need.question,
    placeholder: need.dice > 1 ? "All the faces, with spaces" : (need.default ?? "What you got"),
  });
  /** @param {string} text */
  const enter = (text) => act("enter", { text });
  const leave = need.default
    ? `Leave it at ${need.default}`
    : `${need.dice ? "Roll" : "Draw"} for me`;
  const isListed = need.outcomes.length > 0 && need.outcomes.length <= MOST_BUTTONS;
  const outcomes = need.outcomes.map(([name, label]) =>
    isListed
      ? button(label, () => enter(name), { class: classes("outcome", { die: need.dice }) })
      : html("option", { value: name }, label),
  );
  return [
    heading(need.question),
    isListed ? row(...outcomes) : html("datalist", { id: "outcomes" }, outcomes),
    form(
      () => (box.value.trim() ? enter(box.value) : act("confirm")),
      row(
        box,
        html("button", { class: "primary" }, "Enter"),
        button(leave, () => act("confirm")),
      ),
    ),
  ];
}

/**
 * Seats for a browser that has none.
 * @param {Scene} scene
 */
function seats({ sides, watching }) {
  const free = sides.flatMap((side, at) => (side.may_sit ? [at] : []));
  const isOffered = watching.secrets || sides.some((side) => side.seat !== "yours" && side.may_sit);
  if (!free.length || !isOffered || sides.some((side) => side.seat === "yours")) return null;
  const each = free.map((at) =>
    button(`Play ${sides[at].name}`, () => act("sit", { sides: [at] }), {
      class: "choice sided",
      "--side": sideColour(at),
    }),
  );
  const all =
    free.length > 1 &&
    button("Share this screen", () => act("sit", { sides: free }), { class: "choice" });
  return [
    heading("Take a seat"),
    watching.secrets &&
      html(
        "p",
        {},
        "This game has secrets, so you keep your seat until a new game. The other players can open this page in their own browsers.",
      ),
    row(
      ...each,
      all,
      !watching.secrets || free.length < 2
        ? null
        : button("Add bots…", newGame, { class: "quiet" }),
    ),
  ];
}

/** @param {Scene} scene */
function waiting({ prompt, sides, watching }) {
  const [played, all] = watching.record ?? [0, 1];
  if (watching.mode === "record")
    return heading(played < all ? "A saved game" : "The record ends here");
  if (watching.paused) return heading("Paused");
  if (prompt.kind === "together") return heading("The sides are choosing in secret…");
  if (prompt.kind === "umpire") return heading("Waiting for the umpire…");
  if (prompt.kind !== "wait") return heading("The game plays on…");
  const { name, bot, seat } = sides[prompt.side];
  const nobody = seat === "free" ? "Waiting for someone to play" : "Waiting for";
  return heading(
    bot ? `${name} to choose: the bot is thinking…` : `${nobody} ${name}…`,
    prompt.side,
  );
}

/** @param {Scene} scene */
function content(scene) {
  const { prompt, sides, you, watching } = scene;
  const playOn = you.manages && button("Play on from here", () => act("play_on"));
  if (state.fixing) return correction(state.fixing);
  switch (prompt.kind) {
    case "choose":
      return [
        heading(`${sides[prompt.side].name} to choose`, prompt.side),
        state.acting && prompt.story && html("p", {}, prompt.story),
        choices(prompt),
      ];
    case "hand_over": {
      const { name } = sides[prompt.side];
      const show = button(`Show what ${name} can see`, () => act("hand_over"), {
        class: "choice primary",
      });
      return [heading(`Pass the screen to ${name}`, prompt.side), row(show)];
    }
    case "enter":
      return entry(prompt.need);
    case "prose":
      return [
        heading("Carry this out"),
        html("p", { class: "prose" }, prompt.text),
        row(button("Done", () => act("confirm"), { class: "choice primary" })),
      ];
    case "halted":
      if (prompt.shelved)
        return [
          heading("The game's options do not fit the rules"),
          html(
            "p",
            {},
            `The game is set aside: ${prompt.why?.replace(/`(.*?)`/g, "“$1”")}. Mend the rules to get it back.`,
          ),
          row(you.restarts && button("New game…", newGame)),
        ];
      return [
        heading("The record does not fit the rules"),
        html(
          "p",
          {},
          `The game has gone as far as it stays legal${prompt.why ? `: ${prompt.why}` : ""}. Mend the rules to get the rest back.`,
        ),
        row(playOn),
      ];
    case "over": {
      const scores = prompt.scores.flatMap((score, at) =>
        score ? [`${sides[at].name} ${score.text}`] : [],
      );
      return [
        heading(prompt.text ?? "The game is over.", prompt.winners[0] ?? null),
        scores.length > 0 && html("p", {}, scores.join(" · ")),
        row(you.restarts && button("New game…", newGame, { class: "primary" })),
      ];
    }
    default:
      return (
        seats(scene) ?? [
          waiting(scene),
          watching.mode === "record" && row(playOn),
          you.takes_over && row(button("Take over as umpire", () => act("take_over"))),
        ]
      );
  }
}

export function drawPrompt() {
  const { scene, picked, offer, fixing } = state;
  const element = part("prompt");
  const hadFocus = element.contains(document.activeElement);
  element.dataset.kind = fixing ? "correct" : scene.prompt.kind;
  if (!paint(element, [scene.stamp, picked, offer, fixing], () => content(scene))) return;
  // On a phone, focus would bring up a keyboard over the table.
  const isIdle = hadFocus || fixing || document.activeElement === document.body;
  if (isIdle && matchMedia("(hover: hover)").matches) {
    /** @type {HTMLElement | null} */
    const first = element.querySelector("form input, form select");
    first?.focus({ preventScroll: true });
  }
}
