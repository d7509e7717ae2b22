// The umpire's corrections. Any value that can be corrected is a button, which opens a small form.

/** @import {Fact, Fix, Piece} from "./protocol.js" */
import { button, html } from "./dom.js";
import { control, form } from "./inputs.js";
import { act } from "./server.js";
import { state, update } from "./state.js";

/** @param {Pick<Fact, "text" | "fix">} fact */
export function value({ text, fix }) {
  if (!fix) return html("span", {}, text);
  return button(text, () => update({ fixing: fix }), {
    class: "fixable",
    title: `Correct ${fix.cell}`,
  });
}

/** @param {Piece} piece */
export function removal({ cell, out }) {
  const send = () => act("correct", { cell, value: out ? "yes" : "no" });
  return cell !== null && button(out ? "Return" : "Remove", send, { class: "quiet small" });
}

/** @param {string} text */
export async function correct(text) {
  if (await act("correct", { cell: state.fixing?.cell, value: text })) update({ fixing: null });
}

/** How the value that is being corrected is asked for, if one is. */
export function wanted() {
  return state.fixing && state.scene.inputs[state.fixing.input];
}

/** @param {Fix} fix */
export function correction(fix) {
  const input = state.scene.inputs[fix.input];
  const { element, read } = control(input, fix.value);
  element.setAttribute("aria-label", fix.cell);
  const buttons = [
    html("button", { class: "primary" }, "Correct"),
    button("Cancel", () => update({ fixing: null }), { class: "quiet" }),
  ];
  return [
    html("h2", {}, `Correct ${fix.cell}`),
    input.kind === "point" && html("p", {}, "Click where it stands, or type the point."),
    form(() => correct(read()), html("div", { class: "row" }, element, buttons)),
  ];
}
