// Shows whether the visitor has changed their copy of a link, and brings back the sender's version.

import { load } from "./calculator.js";
import { currentWay, DATA_FIELDS, entry, splitFields } from "./data.js";
import { byId, isBlank, only, settings, state } from "./state.js";
import { offerUndo } from "./undo.js";
import { currentWork, FRAME_OPTIONS } from "./work.js";

/** Looking around changes nothing that was sent. */
const BROWSING = [...FRAME_OPTIONS, "show", "expanded", "tab", "page", "step"];
/** What the threshold's Reset button clears, as a query. */
const RESET = byId("threshold-reset").value;

/** The link's request fields; null where the page is no link's. */
let original = null;
/** The token of its data, if the server stores them. */
let originalToken = null;
/** { version, isSame }: whether the data of that version are the link's. */
let compared = {};

/** Numbers are written in the page's language, which the visitor may have changed. */
function plainValue(value) {
  const number = Number(String(value).replace(",", "."));
  return isBlank(value) || !Number.isFinite(number) || Math.abs(number) > Number.MAX_SAFE_INTEGER ? String(value ?? "") : number;
}

function changedOptions() {
  const sent = splitFields(original).options;
  const written = (value) => JSON.stringify([value ?? ""].flat().map(plainValue));
  return Object.keys({ ...sent, ...state.options }).filter((name) => !BROWSING.includes(name) && written(sent[name]) !== written(state.options[name]));
}

async function hasSameData() {
  const { way, entries } = splitFields(original).data;
  if (way !== currentWay()) return false;
  const texts = await Promise.all(settings.ways[way].map(entry).map((held) => (typeof held === "string" ? held : held.blob?.text())));
  return settings.ways[way].every((name, at) => texts[at] === String(entries[name] ?? ""));
}

/** While the curve is the sender's, Reset leads to the sender's threshold. */
function aimReset() {
  const names = [...new URLSearchParams(RESET).keys()];
  const [reset, isSendersCurve] = [byId("threshold-reset"), hasSendersCurve()];
  reset.value = isSendersCurve ? new URLSearchParams(names.map((name) => [name, original[name] ?? ""])) : RESET;
  reset.hidden = !names.some((name) => (isSendersCurve ? changedOptions().includes(name) : name in state.options));
}

const isAsSent = () => Boolean(original) && compared.isSame && !changedOptions().length;
export const hasSendersCurve = () => Boolean(original) && compared.isSame && !changedOptions().some((name) => settings.curveOptions.includes(name));

async function show() {
  const { version } = state;
  if (original && compared.version !== version) {
    const isSame = await hasSameData();
    if (version !== state.version) return; // a later call has the later data
    compared = { version, isSame };
  }
  byId("original").hidden = !original;
  byId("original").classList.toggle("is-changed", !isAsSent());
  aimReset();
}

/** Says what the sender made, as request fields. With null, the page is no longer a link's. */
export function setOriginal(fields, token) {
  [original, originalToken, compared] = [fields, token, {}];
  show();
}

/** Counts these fields as the sender's too. */
export const amendOriginal = (fields) => original && setOriginal({ ...original, ...fields }, DATA_FIELDS.some((name) => name in fields) ? null : originalToken);

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#original button")) return;
  const work = currentWork();
  load({ ...original, ...only(state.options, (name) => ["lang", "expanded"].includes(name)) }, originalToken);
  offerUndo({ work });
  byId("original").tabIndex = -1;
  byId("original").focus({ preventScroll: true }); // the button is about to go
});
for (const name of ["roclab:results", "roclab:frame"]) document.addEventListener(name, () => original && show());
// Input that is refused brings no results, but is a change too.
new MutationObserver(() => original && show()).observe(byId("results"), { attributeFilter: ["aria-busy"] });
