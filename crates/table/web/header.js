// The top of the page, the banners under it, and the controls for watching.

/** @import {Stages} from "./protocol.js" */
import { value } from "./correct.js";
import { button, html, paint, part, svg } from "./dom.js";
import { newGame } from "./players.js";
import { act, call, complain } from "./server.js";
import { state, update } from "./state.js";

/** @type {[string, number][]} */
const PACES = [
  ["Slow", 1500],
  ["Steady", 600],
  ["Fast", 150],
  ["Instant", 0],
];

const ICONS = {
  start: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M11 2.5 5.5 8l5.5 5.5-1.4 1.400L2.7 8l6.9-6.900z",
  play: "M4 2v12l10-6z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  forward: "M5 2.5 10.5 8 5 13.500l1.4 1.400L13.3 8 6.4 1.100z",
  end: "M11 3h2v10h-2zM3 3v10l7-5z",
};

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

export function drawBanners() {
  const { scene, connected, dismissed } = state;
  const notice = scene?.notice?.number === dismissed ? null : scene?.notice;
  paint(part("banners"), [notice, scene?.diagnostics, connected], () => [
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
    notice &&
      html(
        "p",
        { class: "banner", id: "notice", role: "status" },
        notice.text,
        button("OK", () => update({ dismissed: notice.number }), { class: "small" }),
      ),
  ]);
}

/**
 * It outlasts the scenes, so that it can be dragged.
 * @type {HTMLInputElement}
 */
const slider = html("input", {
  type: "range",
  "aria-label": "Place in the record",
  change: () => act("seek", { steps: Number(slider.value) }),
});

export function drawTransport() {
  const { watching, you, playable, prompt } = state.scene;
  const { paused, pace, record, mode } = watching;
  /** @type {(id: keyof typeof ICONS, label: string, click: () => unknown) => HTMLElement} */
  const control = (id, label, click) =>
    button(svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d: ICONS[id] })), click, {
      id,
      title: label,
      "aria-label": label,
    });
  const paces = PACES.map(([name, value]) =>
    html("option", { value, selected: value === pace }, name),
  );
  /** @type {HTMLSelectElement} */
  const speed = html(
    "select",
    { id: "pace", "aria-label": "Speed", change: () => act("pace", { pace: Number(speed.value) }) },
    paces,
  );
  const isShown = playable && you.manages && (mode !== "umpire" || paused);
  paint(part("transport"), [isShown, paused, pace, record !== null], () => [
    isShown && [
      record && control("start", "To the start", () => act("seek", { steps: 0 })),
      record && control("back", "Step back", () => act("back")),
      control(paused ? "play" : "pause", paused ? "Play" : "Pause", () =>
        act("pause", { paused: !paused }),
      ),
      (record || paused) && control("forward", "Step forward", () => act("forward")),
      record && control("end", "To the end", () => act("seek", { steps: Number(slider.max) + 1 })),
      record && slider,
      speed,
    ],
  ]);
  part("transport").classList.toggle("minor", !record && !paused && prompt.kind === "choose");
  if (record && !slider.matches(":active"))
    [slider.max, slider.value] = [String(record[1]), String(record[0])];
}
