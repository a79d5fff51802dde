// The data in the form. A file or a large paste is held as a Blob: a textarea freezes on 100,000 lines.

import { all, byId, clearOptions, dataChanged, settings, state } from "./state.js";

const LARGEST_EDITABLE = 60_000;
const PREVIEW_LINES = 10;
const FIELDS = { lists: ["labels", "scores"], table: ["table", "file"] };
const NAMES = Object.values(FIELDS).flat();

/** By field: { blob, name } for a file, { blob, lines, preview } for a paste. A reload can lose the blob. */
const held = {};
/** The choices made about the data in the other way in. */
let otherModeChoices = {};
/** The version of the data that the last paste made. */
let pastedVersion = null;

const mode = () => document.querySelector("[name=input]:checked").value;
const choiceNames = () => [...settings.curveOptions, ...settings.scoreOptions, ...settings.thresholdOptions, "figure_title"];

export function showHeld() {
  for (const note of all("[data-held]")) {
    const name = note.dataset.held;
    const own = held[name];
    note.hidden = !own;
    note.firstElementChild.textContent = own?.name ?? settings.text.lines.replace("{lines}", own?.lines.toLocaleString(document.documentElement.lang));
    if (name !== "file") byId(name).readOnly = Boolean(own);
  }
}

function describe(text) {
  let lines = text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines += 1;
  const preview = text.slice(0, 2000).split("\n").slice(0, PREVIEW_LINES).join("\n");
  return { blob: new Blob([text]), lines, preview: `${preview}\n…` };
}

/** `value` is text, a File, or what `held` keeps. */
function put(name, value = "") {
  delete held[name];
  if (value instanceof Blob) held[name] = { blob: value, name: value.name ?? name };
  else if (typeof value !== "string") held[name] = value;
  else if (value.length > LARGEST_EDITABLE) held[name] = describe(value);
  if (name !== "file") {
    byId(name).value = held[name]?.preview ?? value;
    delete byId(name).dataset.example;
  }
  showHeld();
}

const contents = (name) => held[name] ?? (name === "file" ? "" : byId(name).value);

function switchTo(newMode) {
  document.querySelector(`[name=input][value=${newMode}]`).checked = true;
}

/** The data as request fields; null if some were lost in a reload. */
export function dataFields() {
  const names = mode() === "lists" ? FIELDS.lists : [held.file ? "file" : "table"];
  if (names.some((name) => held[name] && !held[name].blob)) return null;
  return Object.fromEntries(names.map((name) => [name, held[name]?.blob ?? contents(name)]));
}

export const snapshot = () => ({ mode: mode(), ...Object.fromEntries(NAMES.map((name) => [name, contents(name)])) });

/** Takes a snapshot, or request fields. */
export function setData(data) {
  switchTo(data.mode ?? (data.table || data.file ? "table" : "lists"));
  for (const name of NAMES) {
    const value = data[name] ?? "";
    put(name, Array.isArray(value) ? value.map((cell) => cell ?? "NA").join("\n") : value);
  }
  otherModeChoices = {};
  dataChanged();
}

export function swapLists() {
  const [labels, scores] = FIELDS.lists.map(contents);
  put("labels", scores);
  put("scores", labels);
  dataChanged();
}

/** Choices about the old data must not be applied to new data unseen. Those of two lists stay in plain view. */
function forgetChoices(name) {
  const inView = FIELDS.lists.includes(name) ? ["positive", "direction", "threshold"] : [];
  clearOptions(choiceNames().filter((option) => !inView.includes(option)));
}

const headingOf = (text) => text.slice(0, 2000).split(/\r?\n/)[0];

/** A table that was pasted as a list goes where it can be read. The data stay the same, and so does their token. */
export function moveToTable() {
  const filled = FIELDS.lists.filter(contents);
  if (mode() !== "lists" || filled.length !== 1 || pastedVersion !== state.version) return;
  const hadFocus = FIELDS.lists.includes(document.activeElement.id);
  put("table", contents(filled[0]));
  for (const name of [filled[0], "file"]) put(name);
  switchTo("table");
  if (hadFocus) byId("table").focus();
}

function changeMode() {
  const choices = Object.fromEntries(Object.entries(state.options).filter(([name]) => choiceNames().includes(name)));
  clearOptions(choiceNames());
  Object.assign(state.options, otherModeChoices);
  otherModeChoices = choices;
}

function takeFile(file) {
  if (mode() !== "table") {
    switchTo("table");
    changeMode();
  }
  if (file.name !== held.file?.name) forgetChoices("file"); // the same name is the same file, corrected
  put("file", file);
}

/** Returns true if it took the text itself, and the browser must not insert it. */
function receive(box, text) {
  // Added to the example's values, a pasted column would give a believable wrong answer.
  const replacesExample = "example" in box.dataset && /\S[\s,;]+\S/.test(text);
  if (held[box.id] || replacesExample) box.select();
  // And so would the example's other list.
  for (const other of replacesExample ? all("textarea[data-example]") : []) if (other !== box && other.checkVisibility()) put(other.id);
  pastedVersion = state.version + 1;
  const [before, after] = [box.value.slice(0, box.selectionStart), box.value.slice(box.selectionEnd)];
  // Under the same headings, it is the same table, corrected.
  if (!(before + after).trim() && (box.id !== "table" || headingOf(text) !== headingOf(box.value))) forgetChoices(box.id);
  if (!held[box.id] && box.value.length + text.length <= LARGEST_EDITABLE) return false;
  put(box.id, before + text + after);
  return true;
}

function showLine(box, line) {
  const lines = box.value.split("\n");
  const isOneLine = !box.value.trim().includes("\n");
  const start = isOneLine ? 0 : lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, isOneLine ? start : start + (lines[line - 1]?.length ?? 0));
  box.scrollTop = (box.scrollHeight * (line - 3)) / lines.length;
}

/** `typed` follows each keystroke in the data, and `replaced` any other change to them. */
export function watchInputs({ typed, replaced }) {
  const isDataBox = (element) => element instanceof HTMLTextAreaElement && NAMES.includes(element.id);
  const changed = (then) => {
    dataChanged();
    then();
  };
  document.addEventListener("input", ({ target }) => {
    if (isDataBox(target)) {
      delete target.dataset.example;
      changed(typed);
    } else if (target.name === "input") {
      changeMode();
      changed(replaced);
    } else if (target.id === "file" && target.files.length) {
      takeFile(target.files[0]);
      target.value = ""; // so that the same file, edited, can be chosen again
      changed(replaced);
    }
  });
  document.addEventListener("paste", (event) => {
    if (!isDataBox(event.target) || !receive(event.target, event.clipboardData.getData("text/plain"))) return;
    event.preventDefault();
    changed(typed);
  });
  document.addEventListener("click", ({ target }) => {
    const { release, showLine: line, field } = target.dataset;
    if (line) showLine(byId(field), Number(line));
    if (!release) return;
    put(release);
    forgetChoices(release);
    byId(release).focus();
    changed(replaced);
  });

  const isDataFile = (event) => event.dataTransfer.types.includes("Files") && !document.querySelector(".fixed-data");
  document.addEventListener("dragover", (event) => {
    if (!isDataFile(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    if (isDataFile(event)) takeFile(event.dataTransfer.files[0]);
    else if (!isDataBox(event.target) || !receive(event.target, event.dataTransfer.getData("text/plain"))) return;
    event.preventDefault();
    changed(replaced);
  });
}
