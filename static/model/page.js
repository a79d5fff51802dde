// The model page: three steps, each of which undoes those after it, and then the calculator.

import { currentFields, load, restored } from "../js/calculator.js";
import { calculatorFields, settle } from "./classes.js";
import { allFeatures, chosenCount, featureCount, likelyLabel, toggled } from "./features.js";
import { described, Problem } from "./problem.js";
import { ask, download, downloadRuntime, hasRuntime, stop } from "./runtime.js";
import { modelSettings, part, show, showProgress } from "./view.js";

// A browser holds no longer text.
const LARGEST_FILE_MB = 500;
const TABLE_FILE = /\.(?:csv|tsv|txt|xlsx?|ods)$/i;

const { runtime, missing, maxClasses } = modelSettings();
const firstReading = () => ({ encoding: "utf-8", missing: missing.map((spelling) => spelling.toLowerCase()), maxClasses });

const state = {
  /** The model with any files of weights, the table's file, and how it is read. */
  files: [],
  file: null,
  reading: firstReading(),
  /** What the worker found in them, and the places of the chosen columns. */
  model: null,
  table: null,
  label: null,
  features: [],
  /** What the run gave, and what the user has said about it. */
  scored: null,
  picked: { columns: {} },
  /** Whether the calculator holds the predictions for all of the above. */
  isSent: restored && "label_column" in currentFields(),
  /** Whether its panels still show earlier data. */
  awaitsResults: true,
  /** What is under way, what went wrong, and the step that was cancelled. */
  work: null,
  problem: null,
  cancelled: null,
};

function update(changes) {
  Object.assign(state, changes);
  show({ ...state, hasRuntime: hasRuntime() });
}

/** Results never stay on show beside choices that they are not for. */
function undoRun(changes) {
  if (state.work) stop();
  update({ scored: null, picked: { columns: {} }, isSent: false, work: null, problem: null, cancelled: null, ...changes });
}

/** Does a step's work, and says whether it got to the end. */
async function attempt(step, work) {
  showProgress(step, null);
  try {
    await work((doing) => update({ work: { step, doing } }));
    update({ work: null });
    return true;
  } catch (error) {
    if (error.name !== "AbortError") update({ work: null, problem: { step, ...described(error) } });
    return false;
  }
}

async function open(chooseFiles) {
  undoRun();
  return attempt("open", async (begin) => {
    if (chooseFiles) {
      begin("opening");
      await chooseFiles();
    }
    const { files, file, reading } = state;
    if (!files.length || !file) throw new Problem(files.length ? "no_table" : "no_model");
    const large = [...files, file].find(({ size }) => size > LARGEST_FILE_MB * 1e6);
    if (large) throw new Problem("too_large", { name: large.name, limit: LARGEST_FILE_MB });
    if (!hasRuntime()) {
      begin("downloading");
      await downloadRuntime(runtime);
    }
    begin("opening");
    if (state.model && state.table) return;
    const model = (state.model ??= await ask("model", { files }));
    const table = (state.table ??= await ask("table", { file, reading }));
    state.label ??= likelyLabel(model, table);
    state.features = allFeatures(model, table, state.label);
  });
}

async function send() {
  const { scored, picked } = state;
  const choice = settle(scored, picked);
  const isCurrent = () => picked === state.picked;
  update({ isSent: false, problem: null });
  if (!choice.isComplete) return;
  try {
    if (new Set(choice.columns).size < choice.columns.length) throw new Problem("column_twice");
    const fields = calculatorFields(scored, choice);
    const table = await ask("predictions", { ...choice, header: [fields.label_column, ...fields.score_columns] });
    if (!isCurrent()) return;
    load({ ...fields, table });
    update({ isSent: true, awaitsResults: true });
  } catch (error) {
    if (isCurrent()) update({ problem: { step: "send", ...described(error) } });
  }
}

async function run() {
  undoRun();
  const { files, file, reading, model, label, features } = state;
  const isDone = await attempt("score", async (begin) => {
    const [needed, chosen] = [featureCount(model), chosenCount(features)];
    if (label === null) throw new Problem("label_needed");
    if (needed ? chosen !== needed || features.includes(null) : !chosen) throw new Problem(needed ? "feature_count" : "features_needed", { needed, chosen });
    begin("running");
    state.scored = await ask("score", { files, file, reading, label, features }, (share) => showProgress("score", share));
  });
  if (!isDone) return;
  part("send-title").focus();
  await send();
}

const withModel = (files) => ({ files, model: null });
const withTable = (file) => ({ file, reading: firstReading(), table: null, label: null });

/** Nothing is downloaded until the user has asked once. */
function choose(changes) {
  undoRun(changes);
  if (hasRuntime() && state.files.length && state.file) open();
}

async function chooseExample() {
  const fetched = async ({ href, textContent }) => new File([await download({ address: href })], textContent);
  const [model, table] = await Promise.all([part("example-model"), part("example-table")].map(fetched));
  update({ ...withModel([model]), ...withTable(table) });
}

function pick(changes) {
  state.picked = { ...state.picked, ...changes };
  send();
}

const ACTIONS = {
  open: async () => (await open()) && part("score-title").focus(),
  example: async () => (await open(chooseExample)) && run(),
  run,
  cancel() {
    const { step } = state.work;
    undoRun({ cancelled: step });
    part(step === "open" ? "open" : "run").focus();
  },
  all: () => undoRun({ features: allFeatures(state.model, state.table, state.label) }),
  none: () => undoRun({ features: [] }),
  feature: ({ value }) => undoRun({ features: toggled(state.model, state.features, Number(value)) }),
};

const CHANGES = {
  files: ({ files }) => files.length && choose(withModel([...files])),
  table: ({ files }) => files.length && choose(withTable(files[0])),
  encoding: ({ value }) => choose({ reading: { ...state.reading, encoding: value }, table: null }),
  header: ({ checked }) => choose({ reading: { ...state.reading, hasHeader: checked }, table: null }),
  decimal: ({ value }) => choose({ reading: { ...state.reading, decimal: value } }),
  label({ value }) {
    const { model, table, features } = state;
    const label = Number(value);
    const isUntouched = String(features) === String(allFeatures(model, table, state.label));
    const kept = features.includes(label) ? toggled(model, features, label) : features;
    undoRun({ label, features: isUntouched ? allFeatures(model, table, label) : kept });
  },
  output: ({ value }) => pick({ output: Number(value), scale: undefined, columns: {} }),
  scale: ({ value }) => pick({ scale: value }),
  positive: ({ value }) => pick({ positive: Number(value) }),
  column: ({ value }, at) => pick({ columns: { ...state.picked.columns, [at]: Number(value) } }),
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#model [data-act]");
  if (button) ACTIONS[button.dataset.act](button);
});

document.addEventListener("change", ({ target }) => {
  if (!target.closest("#model")) return;
  const [, name, at] = target.id.split("-");
  CHANGES[name](target, at);
  if (target.type === "file") target.value = ""; // so that the same file, edited, can be chosen again
});

// Wherever a file is dropped, the calculator must not get it: it would upload the features.
function takeDrag(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.type !== "drop") return;
  const dropped = [...event.dataTransfer.files];
  const table = dropped.find(({ name }) => TABLE_FILE.test(name));
  const others = dropped.filter(({ name }) => !TABLE_FILE.test(name));
  choose({ ...(table && withTable(table)), ...(others.length && withModel(others)) });
}
for (const type of ["dragover", "drop"]) addEventListener(type, takeDrag, { capture: true });

document.addEventListener("roclab:results", () => state.awaitsResults && update({ awaitsResults: false }));
// A change of language puts the template's markup back.
new MutationObserver(() => update()).observe(document.documentElement, { attributeFilter: ["lang"] });
update();
