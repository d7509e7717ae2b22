// The controls of a form.

/** @import {Field, Input} from "./protocol.js" */
import { html } from "./dom.js";

/** @typedef {{element: HTMLElement, read: () => string}} Control */

/**
 * Its value is read and written as the rules would write it.
 * @param {Input} input
 * @param {string} value
 * @returns {Control}
 */
export function control({ kind, options, takes }, value) {
  if (kind === "flag") {
    const box = html("input", { type: "checkbox", checked: value === "yes" });
    return { element: box, read: () => (box.checked ? "yes" : "no") };
  }
  if (kind === "one") {
    const items = options.map((it) =>
      html("option", { value: it.value, selected: it.value === value }, it.label),
    );
    const list = html("select", {}, items);
    return { element: list, read: () => list.value };
  }
  if (kind === "many") {
    const held = new Set(value.slice(1, -1).split(", "));
    const boxes = options.map((it) =>
      html("input", { type: "checkbox", value: it.value, checked: held.has(it.value) }),
    );
    const labels = boxes.map((box, at) => html("label", {}, box, options[at].label));
    const read = () =>
      `[${boxes
        .filter((box) => box.checked)
        .map((box) => box.value)
        .join(", ")}]`;
    return { element: html("div", { class: "ticks" }, labels), read };
  }
  const box = html("input", {
    type: "text",
    value,
    placeholder: takes,
    title: takes,
    autocomplete: "off",
  });
  return { element: box, read: () => box.value };
}

/**
 * @param {Field} field
 * @returns {Control}
 */
export function labelled({ label, value, input }) {
  const { element, read } = control(input, value);
  const traits = { class: `field ${input.kind}` };
  const row = html(
    input.kind === "many" ? "div" : "label",
    traits,
    html("span", {}, label),
    element,
  );
  return { element: row, read };
}

/**
 * A form that is never sent anywhere.
 * @param {() => unknown} submit
 * @param {(import("./dom.js").Child | import("./dom.js").Child[])[]} children
 */
export function form(submit, ...children) {
  /** @param {Event} event */
  const listener = (event) => {
    event.preventDefault();
    submit();
  };
  return html("form", { submit: listener }, ...children);
}
