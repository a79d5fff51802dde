// Keeps what is shown in step with what is asked for.
//
// Work goes in lanes. A lane has one request in flight, so answers cannot cross, and the latest input follows it.
// The main lane carries the data, the first screen and whatever moves with the threshold; every other panel has a
// lane of its own, so that it never holds up a drag.

import { chartsAreLive } from "./charts.js";
import { dataFields, moveToTable } from "./inputs.js";
import { clearOptions, requestOptions, settings, signature, state } from "./state.js";
import { showThreshold } from "./threshold.js";
import { post, sizeOf } from "./transport.js";
import * as view from "./view.js";

const MAIN = "main";
const LONGEST_RETRY = 5000;
// Beside the panels, the page shows two things of its own.
const READING = "#reading";
const MARKS = "#marks";
const OWN_READS = { [READING]: ["title", "note"], [MARKS]: ["threshold", "prevalence"] };

/** The signature of what each part shows. */
const shown = new Map();
/** By name: { abort, asked } while a request is out, and { refused } after one that must not be repeated. */
const lanes = new Map();
let retryDelay = 0;
let retryTimer = null;
let usableVersion = 0;

const signatureOf = (part) => signature(OWN_READS[part] ?? settings.panels[part].reads);
const isStale = (part) => shown.get(part) !== signatureOf(part);
const everything = () => JSON.stringify([state.version, state.options]);

function laneOf(part) {
  const panel = settings.panels[part];
  return panel && (panel.slow || (view.isInTab(part) && !panel.reads.includes("threshold"))) ? part : MAIN;
}

/** While the reading is stale, so is the list of the panels that the data allow. */
const wanted = () => [READING, MARKS, ...view.wantedPanels(isStale(READING))];

export function markFresh() {
  for (const part of [READING, MARKS, ...view.filledPanels()]) shown.set(part, signatureOf(part));
  if (settings.refused) refuse(MAIN, everything());
}

function refuse(lane, asked) {
  lanes.set(lane, { refused: asked });
  if (lane !== MAIN) return;
  shown.delete(READING);
  shown.delete(MARKS);
}

function retryLater(message) {
  view.showMessage(message);
  retryDelay = Math.min(LONGEST_RETRY, retryDelay * 2 || 400);
  clearTimeout(retryTimer);
  retryTimer = setTimeout(() => {
    retryTimer = null;
    refresh();
  }, retryDelay * (0.75 + Math.random() / 2)); // a class must not come back in step
}

function accept(answer, asked, lane) {
  if (lane === MAIN) {
    usableVersion = state.version;
    state.available = answer.available;
    view.showProblem(null);
    view.showReading(answer.reading);
    showThreshold(answer.threshold, asked.get(MARKS) === signatureOf(MARKS));
  }
  view.showPanels(answer.html, answer.panel_problems);
  for (const [part, was] of asked) shown.set(part, was);
  document.dispatchEvent(new CustomEvent("roclab:results"));
}

async function request(lane, parts) {
  const asked = new Map([...parts, ...(lane === MAIN ? [MARKS] : [])].map((part) => [part, signatureOf(part)]));
  const [whole, version, abort] = [everything(), state.version, new AbortController()];
  const fail = (message) => {
    view.showMessage(message);
    refuse(lane, whole);
  };
  const data = state.token ? { token: state.token } : dataFields();
  if (!data) return fail(settings.text.lost);
  if (sizeOf(data) > settings.maxBytes) return fail(settings.tooLarge);

  lanes.set(lane, { abort, asked, version });
  const extras = { panels: parts.filter((part) => part in settings.panels), svg: chartsAreLive() ? [] : 1, reading: asked.has(READING) ? 1 : [] };
  const answer = await post(settings.address, { ...requestOptions(), ...data, ...extras }, {
    signal: abort.signal,
    onUpload: view.showUpload,
    onProgress: (share) => view.showProgress(lane, share),
  });
  lanes.delete(lane);
  view.showProgress(lane, null);
  if (lane === MAIN) view.showUpload(null);

  if (answer === undefined || version !== state.version) return;
  if (answer === null) return retryLater(settings.text.offline);
  if (answer.error?.code === "busy") return retryLater(answer.error.message);
  retryDelay = 0;
  if (answer.is_table) moveToTable();
  if (answer.error?.code === "data_expired") {
    state.token = null;
  } else if (answer.error) {
    fail(answer.error.message ?? settings.tooLarge);
  } else if (!answer.problem) {
    state.token = answer.token;
    accept(answer, asked, lane);
  } else if (answer.problem.field === "positive" && "positive" in state.options && version !== usableVersion) {
    clearOptions(["positive"]); // it named a class of labels that have since been typed over
  } else if (whole === everything()) {
    state.token = answer.token;
    view.showReading(answer.reading);
    view.showProblem(answer.problem);
    refuse(lane, whole);
  }
}

/** Asks for whatever is visible and stale. `again` also repeats what was refused. */
export function refresh({ again = false } = {}) {
  view.showTabs();
  const stale = wanted().filter(isStale);
  for (const [lane, { abort, asked, version }] of lanes) {
    const isObsolete = lane === MAIN ? version !== state.version : !stale.includes(lane) || asked?.get(lane) !== signatureOf(lane);
    if (abort && isObsolete) abort.abort();
    if (!abort && (again || lanes.get(lane).refused !== everything())) lanes.delete(lane);
  }
  if (!state.paused && (again || !retryTimer)) {
    // Other lanes wait until the main one has shown that the data can be read.
    const ready = isStale(READING) ? [MAIN] : new Set(stale.map(laneOf));
    for (const lane of ready) {
      if (!lanes.has(lane)) request(lane, stale.filter((part) => laneOf(part) === lane)).then(() => refresh());
    }
  }
  const isWorking = Boolean(retryTimer) || [...lanes.values()].some((lane) => lane.abort);
  view.showStale(stale.filter((part) => part in settings.panels), isWorking, state.paused);
}
