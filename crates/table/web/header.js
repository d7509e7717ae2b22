// The top of the page, and the banners under it.

/** @import {Proposal, Stages} from "./protocol.js" */
import { value } from "./correct.js";
import { button, html, paint, part } from "./dom.js";
import { newGame } from "./players.js";
import { act, call, complain } from "./server.js";
import { state, update } from "./state.js";

async function download() {
  const address = URL.createObjectURL(await (await call("save")).blob());
  html("a", { href: address, download: `${state.scene.title}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(address), 10_000);
}

/**
 * @param {string} kind
 * @param {Stages | null} stages
 */
function strip(kind, stages) {
  const stage = (/** @type {string} */ text, /** @type {number} */ at) =>
    at === stages?.now
      ? html("li", { "aria-current": "step" }, value({ text, fix: stages.fix ?? undefined }))
      : html("li", {}, text);
  return stages && html("ol", { class: kind, "aria-label": kind }, stages.names.map(stage));
}

export function drawHeader() {
  const { title, subtitle, clock, you, playable, watching } = state.scene;
  document.title = `${title} · Playsheet`;
  const isNew = paint(
    part("header"),
    [title, subtitle, clock, you, playable, watching.mode],
    () => [
      html("h1", { title: subtitle }, title),
      html(
        "div",
        { class: "clock" },
        watching.mode === "umpire" && html("b", {}, "Umpire"),
        clock.turn !== null && html("b", {}, `Turn ${clock.turn}`),
        strip("phases", clock.phases),
        strip("steps", clock.steps),
      ),
      playable &&
        html(
          "div",
          { class: "menu" },
          you.undoes && button("Undo", () => act("undo"), { id: "undo", "aria-keyshortcuts": "u" }),
          you.sees_all &&
            button("Save", () => download().catch(complain), { title: "Download this game" }),
          you.restarts && button("New game", newGame, { id: "new" }),
        ),
    ],
  );
  const [row, now] = [
    part("header").querySelector(".clock"),
    part("header").querySelector(".steps [aria-current], .phases:last-child [aria-current]"),
  ];
  if (isNew && row && now)
    row.scrollLeft +=
      now.getBoundingClientRect().left - row.getBoundingClientRect().left - row.clientWidth / 2;
}

/**
 * The question to the other players, when one of them would give up the game.
 * @param {Proposal} proposal
 */
function asking({ number, new_game, by, asks_you, unheard, may_insist }) {
  /** @type {(label: string, agrees: boolean) => HTMLElement} */
  const answer = (label, agrees) =>
    button(label, () => act("answer", { proposal: number, agrees }), {
      id: agrees ? "agree" : "decline",
      class: "small",
    });
  const wish = new_game ? "end this game and start a new one" : "give up the rest of the record";
  const parts = asks_you
    ? [`A request from ${by}: to ${wish}.`, answer("Agree", true), answer("Keep this game", false)]
    : [
        `Waiting for ${unheard} to agree to ${wish}.`,
        may_insist && " Nobody is there to answer.",
        may_insist && answer("Go ahead without them", true),
        answer("Keep this game", false),
      ];
  return html("p", { class: "banner", id: "proposal", role: "alert" }, parts);
}

export function drawBanners() {
  const { scene, connected, dismissed } = state;
  const notice = scene?.notice?.number === dismissed ? null : scene?.notice;
  paint(part("banners"), [notice, scene?.diagnostics, scene?.proposal, connected], () => [
    !connected &&
      html(
        "p",
        { class: "banner bad", role: "alert" },
        "The server cannot be reached. Is playsheet serve still running?",
      ),
    scene?.diagnostics &&
      html(
        "div",
        { class: "banner bad", id: "diagnostics", role: "alert" },
        "The ruleset has errors. Until they are mended, the game keeps the rules that it had.",
        html("pre", {}, scene.diagnostics),
      ),
    scene?.proposal && asking(scene.proposal),
    notice &&
      html(
        "p",
        { class: "banner", id: "notice", role: "status" },
        notice.text,
        button("OK", () => update({ dismissed: notice.number }), { class: "small" }),
      ),
  ]);
}
