// The chart panel: a form for each chart, and its modifiers and odds.

/** @import {Chart, Field, Odds} from "./protocol.js" */
import { grouped, html, part } from "./dom.js";
import { form, labelled } from "./inputs.js";
import { call, reason } from "./server.js";
import { state } from "./state.js";

/** @type {Field} */
const DICE = {
  name: "",
  label: "Added to a roll of",
  value: "d6",
  input: { kind: "text", options: [], takes: "dice, such as 2d6" },
};

/** The edition of the rules that the panel was made for. */
let edition = -1;
/** The chart that is open, which stays so when the rules are reloaded. */
let opened = "";
/** Asks again about the form that is open, if the game has moved since. */
let refresh = () => {};

/**
 * Only what is impossible rounds to nothing, and only what is certain to all.
 * @param {number} share
 * @param {boolean} isCertain
 */
function percent(share, isCertain) {
  if (isCertain) return "100%";
  return share < 0.0005 ? "<0.1%" : share > 0.9995 ? ">99.9%" : `${(share * 100).toFixed(1)}%`;
}

/** @param {Odds} odds */
function results({ modifiers, outcomes, notes }) {
  /** @type {(cells: import("./dom.js").Child[], tag?: "td" | "th") => HTMLElement} */
  const row = (cells, tag = "td") =>
    html(
      "tr",
      {},
      cells.map((it) => html(tag, {}, it)),
    );
  const itemised = modifiers.map(({ name, rows, total }) =>
    html(
      "table",
      { class: "itemised" },
      html("caption", {}, name),
      rows.map((it) => row(it)),
      row(["Total", total], "th"),
    ),
  );
  if (outcomes.length === 1) {
    return [
      ...itemised,
      html("p", { class: "certain" }, outcomes[0].text),
      ...notes.map((it) => html("p", { class: "note" }, it)),
    ];
  }
  const isAmount = outcomes.every((it) => it.amount);
  const most = Math.max(...outcomes.map((it) => it.share));
  let left = 1;
  const rows = outcomes.map(({ text, chance, share }, at) => {
    const orMore = isAmount && percent(left, at === 0);
    left -= share;
    const fraction = html("span", { class: "fraction", title: chance }, chance);
    return row([
      text,
      html("i", { class: "bar", "--share": share / most }),
      percent(share, false),
      fraction,
      orMore,
    ]);
  });
  const head = row(["Result", "", "Chance", "Exactly", isAmount && "Or more"], "th");
  return [
    ...itemised,
    html("table", { class: "odds" }, head, rows),
    ...notes.map((it) => html("p", { class: "note" }, it)),
  ];
}

/** @param {Chart} chart */
function consultation(chart) {
  const fields = [...chart.fields, ...(chart.modifies ? [DICE] : [])].map(labelled);
  const answer = html("div", { class: "answer", "aria-live": "polite" });
  let [asked, isBusy] = ["", false];
  // One question is out at a time, and the next is for the form as it is by then.
  const ask = async () => {
    const values = fields.map((it) => it.read());
    const question = JSON.stringify([values, state.scene.stamp]);
    if (isBusy || question === asked) return;
    [asked, isBusy] = [question, true];
    try {
      answer.replaceChildren(
        ...results(await (await call("odds", { edition, chart: chart.id, values })).json()),
      );
    } catch (error) {
      answer.replaceChildren(html("p", { class: "trouble" }, reason(error)));
    }
    isBusy = false;
    refresh();
  };
  refresh = () => void ask();
  refresh();
  const takesDice = chart.fields.some(({ input }) =>
    /^a value from -?\d+ to -?\d+$/.test(input.takes),
  );
  const hint =
    takesDice && html("p", { class: "note" }, "A number can also be dice, such as 2d6+1.");
  const sheet = form(
    ask,
    chart.doc && html("p", { class: "note" }, chart.doc),
    fields.map((it) => it.element),
    hint,
  );
  sheet.addEventListener("input", ask);
  return [sheet, answer];
}

/** @param {Chart[]} charts */
function panel(charts) {
  if (!charts.length)
    return [
      html(
        "p",
        { class: "note" },
        "These rules have no table, no chart of modifiers, and no action with a result.",
      ),
    ];
  const groups = [...grouped(charts, (it) => it.kind)].map(([label, those]) =>
    html(
      "optgroup",
      { label },
      those.map((it) => html("option", { value: it.id, selected: it.name === opened }, it.name)),
    ),
  );
  const body = html("div", { class: "consultation" });
  const open = () => {
    const chart = charts.find((it) => String(it.id) === list.value) ?? charts[0];
    opened = chart.name;
    body.replaceChildren(...consultation(chart));
  };
  const list = html("select", { id: "chart", "aria-label": "Chart", change: open }, groups);
  open();
  return [list, body];
}

export async function drawCharts() {
  if (edition === state.scene.edition) return refresh();
  [edition, refresh] = [state.scene.edition, () => {}];
  try {
    part("charts").replaceChildren(...panel((await (await call("charts")).json()).charts));
  } catch {
    // The next scene tries again.
    edition = -1;
  }
}
