// The calculator page: connects the form's events to live updates. Other features use its exports.
// After each update, `document` gets the event "roclab:results".

import { dataFields, setData, showHeld, snapshot, swapLists, watchInputs } from "./inputs.js";
import { markFresh, refresh } from "./live.js";
import { branch, recall, remember } from "./memory.js";
import { morph } from "./morph.js";
import { byId, readSettings, requestOptions, setOptions, settings, state } from "./state.js";
import { showThreshold, watchThreshold } from "./threshold.js";

const TYPING_PAUSE = 120;
const DATA = ["labels", "scores", "table", "file"];
// The options that change the page around the results, and what stays as it is when they do.
const FRAME = ["lang", "theme", "editable"];
const KEPT_IN_FRAME = "[data-panel], [data-part], [data-problems], #problem-slot, #slider, #threshold, #calculator textarea, [data-keep]";

const frameOptions = () => new URLSearchParams(FRAME.filter((name) => name in state.options).map((name) => [name, state.options[name]])).toString();
let frameShown = frameOptions();
let typingTimer;
let rememberTimer;
let isTouched = false;

/** Fetched and changed in place, because leaving the page would lose a file or a large paste. */
async function updateFrame() {
  const asked = frameOptions();
  if (asked === frameShown) return;
  frameShown = asked;
  const response = await fetch(`${byId("calculator").getAttribute("action")}?${asked}`).catch(() => null);
  if (!response?.ok) frameShown = null;
  const page = new DOMParser().parseFromString(response?.ok ? await response.text() : "", "text/html");
  if (asked !== frameShown) return;
  morph(document.body, page.body, KEPT_IN_FRAME);
  for (const box of page.querySelectorAll("#calculator textarea")) byId(box.id).placeholder = box.placeholder;
  byId("slider").ariaLabel = page.getElementById("slider").ariaLabel;
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  document.documentElement.dataset.theme = page.documentElement.dataset.theme;
  const { text, tooLarge } = readSettings();
  Object.assign(settings, { text, tooLarge });
  showHeld();
  refresh();
}

function touched() {
  isTouched = true;
  clearTimeout(rememberTimer);
  rememberTimer = setTimeout(remember, 300);
}

function update(how) {
  clearTimeout(typingTimer);
  state.paused = false;
  touched();
  refresh(how);
  updateFrame();
}

/** Keystrokes wait for a pause, so that half-typed input raises no errors; or for Calculate, if the user prefers. */
function typed() {
  clearTimeout(typingTimer);
  state.paused = true;
  touched();
  if (!byId("live").checked) return refresh();
  byId("results").ariaBusy = "true";
  typingTimer = setTimeout(update, TYPING_PAUSE);
}

/** Changes some options; an empty value clears one. */
export function set(changes) {
  setOptions(changes);
  update();
}

/** Replaces the data and every option with these request fields. */
export function load(fields) {
  setData(fields);
  const frame = Object.entries(state.options).filter(([name]) => [...FRAME, "show"].includes(name));
  state.options = Object.fromEntries(frame);
  set(Object.fromEntries(Object.entries(fields).filter(([name]) => !DATA.includes(name))));
}

/** The current analysis as request fields. `token` stands in for data that were lost in a reload. */
export const currentFields = () => ({ ...requestOptions(), ...(dataFields() ?? { token: state.token }) });

function setFromControl(value) {
  const changes = new URLSearchParams(value);
  const entries = [...changes.keys()].map((name) => [name, changes.getAll(name).length > 1 ? changes.getAll(name) : changes.get(name)]);
  const fields = Object.fromEntries(entries);
  // A field that is being cleared may still hold the text that was refused.
  for (const name of changes.keys()) {
    for (const field of document.querySelectorAll(`input[name="${CSS.escape(name)}"]:not([type=hidden])`)) field.value = field.defaultValue;
  }
  if (!DATA.some((name) => name in fields)) return set(fields);
  // A button is about to replace the user's data, so the Back button must bring them back.
  branch();
  load(fields);
  scrollTo(0, 0);
}

// Clicks and not submits: a sandboxed frame submits no forms.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button") ?? event.target.closest(".points tr")?.querySelector("button");
  if (button?.form !== byId("calculator") || button.type !== "submit" || button.hasAttribute("formaction")) return;
  event.preventDefault();
  if (button.name === "swap") swapLists();
  if (button.name === "set") setFromControl(button.value);
  else update({ again: true });
  // A button elsewhere that opens a tab must also bring it into view.
  if (/^tab=/.test(button.value) && !button.dataset.tab) byId("tabs").scrollIntoView();
});

document.addEventListener("input", ({ target }) => {
  if (target.id === "live" && target.checked) update();
  if (target.form !== byId("calculator") || ["", "input", ...DATA].includes(target.name)) return;
  if (target.name === "set") return setFromControl(target.value);
  setOptions({ [target.name]: target.value });
  if (target.matches("select, [type=range]")) update();
  else typed();
});

// Some browsers close a tab in the background without unloading it.
document.addEventListener("visibilitychange", () => isTouched && remember());
addEventListener("pagehide", () => isTouched && remember());
watchInputs({ typed, replaced: update });
watchThreshold(update);
if (settings.threshold) showThreshold(settings.threshold, true);
markFresh();

function resume(work) {
  if (!work) return;
  setData(work.data);
  Object.assign(state, { options: work.options, token: dataFields() ? null : work.token });
  update();
}

const work = recall();
/** Whether the page took up the work from before a reload, which then counts for more than its address. */
export const restored = Boolean(work);
resume(work);
addEventListener("popstate", () => resume(recall()));
if (!work && settings.token && Object.entries(snapshot()).some(([name, value]) => DATA.includes(name) && value !== (byId(name).defaultValue ?? "") && name !== "file")) {
  setData(snapshot()); // typed before this script arrived
  update();
}
