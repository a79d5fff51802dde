// Keeps the user's work through a reload or the Back button, in this tab's sessionStorage where that is allowed.

import { snapshot } from "./inputs.js";
import { state } from "./state.js";

const PREFIX = "roclab:";
const LARGEST_KEPT_BLOB = 1_200_000;

const encoded = new WeakMap();

// A link to the address that is already open keeps its entry's label, yet asks for a fresh start.
if (history.state?.work && performance.getEntriesByType("navigation")[0]?.type === "navigate") history.replaceState(null, "");

/** Blobs are read ahead of time, because a page that is closing cannot wait for one. */
function storable(value) {
  const blob = value?.blob;
  if (!blob) return value;
  if (!encoded.has(blob) && blob.size <= LARGEST_KEPT_BLOB) {
    encoded.set(blob, null);
    const reader = new FileReader();
    reader.onload = () => encoded.set(blob, reader.result.slice(reader.result.lastIndexOf(",") + 1));
    reader.readAsDataURL(blob);
  }
  return { ...value, blob: encoded.get(blob) ?? null };
}

const revived = (value) => (value?.blob ? { ...value, blob: new Blob([Uint8Array.from(atob(value.blob), (byte) => byte.charCodeAt(0))]) } : value);
const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));

/** Each entry in the tab's history has its own work. A page that is closing can no longer label its entry. */
function labelEntry() {
  if (!history.state?.work) history.replaceState({ work: PREFIX + Math.random() }, "");
}

export function remember() {
  const work = JSON.stringify({ options: state.options, token: state.token, data: mapValues(snapshot(), storable) });
  try {
    labelEntry();
    try {
      sessionStorage.setItem(history.state.work, work);
    } catch {
      // Full: earlier pages' work makes room for this one's.
      for (const key of Object.keys(sessionStorage)) if (key.startsWith(PREFIX)) sessionStorage.removeItem(key);
      sessionStorage.setItem(history.state.work, work);
    }
  } catch {
    // A sandboxed frame has no storage.
  }
}

/** Keeps the work so far under this entry of the history, and goes on in a new one. */
export function branch() {
  remember();
  history.pushState(null, "");
  labelEntry();
}

export function recall() {
  try {
    labelEntry();
    const work = JSON.parse(sessionStorage.getItem(history.state.work));
    return { ...work, data: mapValues(work.data, revived) };
  } catch {
    return null;
  }
}
