// What the user has asked for. Everything on the page is a function of this and the data in the form.

export const byId = (id) => document.getElementById(id);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const readSettings = () => JSON.parse(byId("settings").textContent);

export const settings = readSettings();

export const state = {
  /** The request fields that the user has set, other than the data. */
  options: settings.options,
  /** Goes up whenever the data change. */
  version: 0,
  /** Stands for the current data on the server, once it has seen them. */
  token: settings.token,
  /** The panels that these data allow. */
  available: settings.available,
  /** True while "update as I type" is off and something typed waits for Calculate. */
  paused: false,
};

const isEmpty = (value) => value === null || value === undefined || String(value) === "";

/** An empty value clears its option. */
export function setOptions(changes) {
  if ("threshold" in changes) for (const name of settings.thresholdOptions) delete state.options[name];
  for (const [name, value] of Object.entries(changes)) {
    if (isEmpty(value)) delete state.options[name];
    else state.options[name] = value;
  }
}

export function clearOptions(names) {
  setOptions(Object.fromEntries(names.map((name) => [name, ""])));
}

export function dataChanged() {
  state.version += 1;
  state.token = null;
}

export const requestOptions = () => ({ ...settings.defaults, ...state.options });

/** Equal signatures mean equal answers, for something that reads these options. */
export function signature(reads) {
  const names = [...settings.curveOptions, "lang", "show", ...reads];
  return JSON.stringify([state.version, ...names.map((name) => state.options[name])]);
}
