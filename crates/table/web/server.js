// Talking to the server.

/** @import {Scene} from "./protocol.js" */
import { part } from "./dom.js";
import { state, update } from "./state.js";

/** This browser's claim to its seat. It is kept, so that the page can be loaded again. */
const key = (() => {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    const kept = localStorage.getItem("playsheet-key") ?? fresh;
    localStorage.setItem("playsheet-key", kept);
    return kept;
  } catch {
    return fresh;
  }
})();

/**
 * @param {string} path
 * @param {object} [body]
 * @throws {Error} with a sentence for the player.
 */
export async function call(path, body) {
  const request = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const isGuest = state.scene && !state.scene.you.host;
  const headers = { "Playsheet-Key": key, "Playsheet-Guest": isGuest ? "yes" : "no" };
  const response = await fetch(path, { headers, ...request }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (response.ok) return response;
  /** @type {{message: string, help: string}} */
  const { message, help } = await response.json();
  const sentence = `${help ? `${message}: ${help}` : message}.`;
  throw new Error(sentence[0].toUpperCase() + sentence.slice(1).replace(/`(.*?)`/g, "“$1”"));
}

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}

let fading = 0;

/** @param {unknown} error */
export function complain(error) {
  const toast = part("toast");
  toast.textContent = reason(error);
  toast.hidden = false;
  clearTimeout(fading);
  fading = setTimeout(() => (toast.hidden = true), 6000);
}

/**
 * Asks for something to be done, and gives whether it was. The new scene comes by `follow`.
 * @param {string} wish
 * @param {object} details
 */
export async function act(wish, details = {}) {
  try {
    await call("act", { do: wish, stamp: state.scene.stamp, ...details });
    part("toast").hidden = true;
    return true;
  } catch (error) {
    complain(error);
    return false;
  }
}

/**
 * Hands over each new scene, for as long as the page is open.
 * @param {(scene: Scene) => void} show
 */
export async function follow(show) {
  for (;;) {
    /** @type {Scene | null} */
    let scene;
    try {
      const response = await call(
        `scene?after=${state.connected ? (state.scene?.stamp ?? "") : ""}`,
      );
      scene = response.status === 200 ? await response.json() : null;
    } catch {
      update({ connected: false });
      await new Promise((resume) => setTimeout(resume, 1000));
      continue;
    }
    if (scene) show(scene);
  }
}
