// The controls for watching: pause, speed, and the place in a record.

import { button, html, paint, part, svg } from "./dom.js";
import { act } from "./server.js";
import { state } from "./state.js";

/** @type {[string, number][]} */
const PACES = [
  ["Slow", 1500],
  ["Steady", 600],
  ["Fast", 150],
  ["Instant", 0],
];

const ICONS = {
  start: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M11 2.5 5.5 8l5.5 5.5-1.4 1.4L2.7 8l6.9-6.9z",
  play: "M4 2v12l10-6z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  forward: "M5 2.5 10.5 8 5 13.5l1.4 1.4L13.3 8 6.4 1.1z",
  end: "M11 3h2v10h-2zM3 3v10l7-5z",
};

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
