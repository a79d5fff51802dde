// The calculator's side of an export: its fields, and the names that the Report tab gives the markers.

import { currentFields, set } from "./calculator.js";
import { all, requestOptions, state } from "./state.js";

const TYPING_PAUSE = 250;
let namesTimer = null;

function sendNames() {
  if (!namesTimer) return;
  clearTimeout(namesTimer);
  namesTimer = null;
  const names = all("[name=marker_names]").map((field) => field.value);
  set({ marker_names: names.some(Boolean) ? names : "" });
}

/** The token spares a large upload; the data follow only if the server has lost them. */
export async function withFields(post) {
  sendNames();
  const fields = currentFields();
  const response = await post(state.token ? { ...requestOptions(), token: state.token } : fields);
  return response.status === 409 ? post(fields) : response;
}

// One option with a field for each marker, which the calculator's own listener would take for a single value.
function nameTyped(event) {
  if (event.target.name !== "marker_names") return;
  event.stopPropagation();
  clearTimeout(namesTimer);
  namesTimer = setTimeout(sendNames, TYPING_PAUSE);
}

document.addEventListener("input", nameTyped, true);
document.addEventListener("focusout", sendNames);
