// The calculator page: connects the form's events to live updates. Other features use its exports.
// After each update, `document` gets the event "roclab:results".

import { DATA_FIELDS, dataFields, dataToSend, exampleFields, splitFields } from "./data.js";
import { updateFrame } from "./frame.js";
import { clearData, noteEarlyTyping, swapLists, watchInputs } from "./inputs.js";
import { clearResults, markFresh, markSuperseded, refresh, whenAnswered } from "./live.js";
import { branch, latestWork, readAhead, recall, remember } from "./memory.js";
import { all, byId, change, isBlank, only, requestOptions, settings, state, TYPED } from "./state.js";
import { forgetTypedThreshold, showThreshold, watchThreshold } from "./threshold.js";
import { send } from "./transport.js";
import { forgetSteps, offerUndo, redo, replaceData, undo } from "./undo.js";
import { FRAME_OPTIONS, takeUp } from "./work.js";

const TYPING_PAUSE = 120;
/** These options have a field for each marker. */
const LISTS = ["patient", "marker_names"];

let typingTimer;
let rememberTimer;
let isTouched = false;

const isOwnWork = () => isTouched || !exampleFields().length;

function touched() {
  isTouched = true;
  readAhead();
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

/** Records a keystroke with `record`. The update waits for a pause, so that half-typed input raises no errors. */
function typed(record) {
  const isLive = byId("live").checked;
  record({ isJoined: !isLive }); // all that is typed before Calculate is one change
  clearTimeout(typingTimer);
  state.paused = true;
  touched();
  if (!isLive) return refresh();
  byId("results").ariaBusy = "true";
  markSuperseded();
  typingTimer = setTimeout(update, TYPING_PAUSE);
}

/** Changes some options; an empty value clears one. */
export function set(changes) {
  if ("threshold" in changes) forgetTypedThreshold();
  change(changes);
  update();
}

function takeFields(fields, token) {
  const { data, options } = splitFields(fields);
  const frame = only(state.options, (name) => [...FRAME_OPTIONS, "show", "expanded"].includes(name));
  takeUp({ data, token, choices: { choices: { options: only({ ...frame, ...options }, (name, value) => !isBlank(value)) } } });
}

/**
 * Replaces the data and every option with these request fields. The page's frame stays, unless they name it.
 * With a `token`, the server has these data already.
 */
export function load(fields, token) {
  forgetSteps();
  takeFields(fields, token);
  update();
}

/** Goes on with work that was kept from earlier. The options named in `kept` stay as they are. */
function resume(work, kept) {
  const isOtherData = work.token !== state.token;
  forgetSteps();
  takeUp(work, kept);
  if (isOtherData) clearResults();
  update();
}

/** The current analysis as request fields. `token` stands in for data that were lost in a reload. */
export const currentFields = () => ({ ...requestOptions(), ...(dataFields() ?? { token: state.token }) });

/** Brings the results up to date with the form. It gives false if the server cannot be reached. */
export function calculate() {
  if (state.paused || byId("results").ariaBusy === "true") update({ again: true });
  return whenAnswered();
}

/** Sends the analysis that is on screen, once it is. `fields` is called then, for the request's options. */
export async function sendAnalysis(address, fields, how) {
  return (await calculate()) ? send(address, fields(), { ...how, data: dataToSend() }) : { error: { code: "offline" } };
}

function setFromControl(value) {
  const changes = new URLSearchParams(value);
  const entries = [...changes.keys()].map((name) => [name, changes.getAll(name).length > 1 ? changes.getAll(name) : changes.get(name)]);
  const fields = Object.fromEntries(entries);
  // A field may still hold text that was refused. It would keep it while it has the focus, which a tap may not take.
  if (document.activeElement?.matches("input") && changes.has(document.activeElement.name)) document.activeElement.blur();
  for (const name of changes.keys()) {
    for (const field of all(`input[name="${CSS.escape(name)}"]:not([type=hidden])`)) field.value = field.defaultValue;
  }
  if (!DATA_FIELDS.some((name) => name in fields)) return set(fields);
  // A button is about to replace the user's data, so the Back button must bring them back.
  branch();
  replaceData(() => takeFields(fields));
  update();
  scrollTo(0, 0);
}

/** Keeps the focus on the buttons, though the one that was pressed may now be hidden. */
function takeStep(step, other) {
  step();
  update();
  if (!document.activeElement?.getClientRects().length || document.activeElement === document.body) byId(other).focus();
}

/** By the name of a button in the form: what it does before the update. */
const ACTIONS = { swap: swapLists, clear: clearData, undo: () => takeStep(undo, "redo"), redo: () => takeStep(redo, "undo") };

// This listens for clicks and not for submits, because a sandboxed frame submits no forms.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button") ?? event.target.closest(".points tr")?.querySelector("button");
  if (button?.form !== byId("calculator") || button.type !== "submit" || button.hasAttribute("formaction")) return;
  event.preventDefault();
  ACTIONS[button.name]?.();
  if (button.name === "set") setFromControl(button.value);
  else if (button.name === "join") setFromControl(new FormData(button.form).getAll(button.value).join("&"));
  else update({ again: true });
  // A button elsewhere that opens a tab must also bring it into view.
  if (/^tab=/.test(button.value) && !button.closest("#tabs")) byId("tabs").scrollIntoView();
});

function optionValue({ name, value }) {
  if (!LISTS.includes(name)) return value;
  const values = all(`[name=${name}]`).map((field) => field.value);
  return values.some(Boolean) ? values : "";
}

document.addEventListener("input", ({ target }) => {
  if (target.id === "live" && target.checked) update();
  if (target.form !== byId("calculator") || ["", "input", ...DATA_FIELDS].includes(target.name)) return;
  if (target.matches("[data-joined]")) return; // it waits for the button that joins it with the others
  if (target.name === "set") return setFromControl(target.value);
  const changes = { [target.name]: optionValue(target) };
  if (target.matches("select, [type=range]")) set(changes);
  else typed((how) => change({ ...changes, [TYPED + target.name]: true }, how));
});

// A click on a chart acts as a button does. The threshold has more to move, which threshold.js sees to.
document.addEventListener("roclab:pick", ({ detail: { field, value } }) => field !== "threshold" && setFromControl({ [field]: value }));

// Some browsers close a tab in the background without unloading it.
document.addEventListener("visibilitychange", () => isOwnWork() && remember());
addEventListener("pagehide", () => isOwnWork() && remember());
// Messages that the page wrote itself must be written again in the new language.
document.addEventListener("roclab:frame", () => refresh({ again: true }));
document.addEventListener("roclab:results", updateFrame);
watchInputs({ typed, update });
watchThreshold(set);
if (settings.threshold) showThreshold(settings.threshold, true);
markFresh();

// The logo leads to the user's latest work, which on the calculator itself needs no new page.
document.addEventListener("click", (event) => {
  const isPlainClick = !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (!isPlainClick || event.target.closest(".brand")?.pathname !== location.pathname) return;
  event.preventDefault();
  if (!isOwnWork() && latestWork()) resume(latestWork(), FRAME_OPTIONS);
  scrollTo(0, 0);
});
addEventListener("popstate", () => {
  const earlier = recall();
  if (earlier) resume(earlier);
});

const isFromLogo = location.hash === "#work";
if (isFromLogo) history.replaceState(history.state, "", location.pathname + location.search);
const [recalled, latest] = [recall(), latestWork()];
/** Whether the page took up earlier work, which then counts for more than its address. */
export const restored = Boolean(recalled ?? (isFromLogo && latest));
if (restored) resume(recalled ?? latest, !recalled && "lang" in state.options ? ["lang"] : []);
else if (noteEarlyTyping()) update();
else if (latest && new URLSearchParams(location.search).has("example")) {
  offerUndo({ work: latest }); // the example has taken its place
  refresh();
}
