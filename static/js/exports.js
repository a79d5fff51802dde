// Saves and copies what the server exports. Where the browser allows neither, it is shown to be copied by hand.

import { currentFields, set } from "./calculator.js";
import { pngOf } from "./png.js";
import { all, byId, requestOptions, state } from "./state.js";
import { formData } from "./transport.js";

const WORKING_AFTER = 400;
const TYPING_PAUSE = 250;
const STATUS_TIME = 3000;
const LONGEST_SHOWN = 2_000_000;
// A sandboxed frame has no origin, and its downloads are dropped without a word.
const isSandboxed = self.origin === "null";

class Refusal extends Error {}

const dialog = () => byId("export-dialog");
/** The table whose text is in the dialog, so that copying by hand still pastes a table. */
let shownHtml = null;
let statusTimer;
let namesTimer;

function showStatus(name) {
  clearTimeout(statusTimer);
  byId("export-status").textContent = byId("export-status").dataset[name] ?? "";
}

function show(message, { text, html, image } = {}) {
  const [box, picture] = [dialog().querySelector("textarea"), dialog().querySelector("img")];
  byId("export-message").textContent = message;
  Object.assign(box, { value: text ?? "", hidden: !text });
  URL.revokeObjectURL(picture.src);
  picture.hidden = !image;
  if (image) picture.src = URL.createObjectURL(image);
  shownHtml = html;
  dialog().showModal();
  if (text) box.select();
}

/** The token spares a large upload; the data follow only if the server has lost them. */
async function fetchExport(address) {
  const post = (fields) => fetch(address, { method: "POST", body: formData(fields) });
  const fields = currentFields();
  let response = await post(state.token ? { ...requestOptions(), token: state.token } : fields);
  if (response.status === 409) response = await post(fields);
  if (!response.ok) throw new Refusal((await response.json()).error.message);
  return response;
}

async function deliver(file, name) {
  const { image, binary, select } = dialog().dataset;
  if (!isSandboxed) {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  } else if (name.endsWith(".png")) show(image, { image: file });
  else if (name.endsWith(".xlsx") || file.size > LONGEST_SHOWN) show(binary);
  else show(select, { text: await file.text() });
}

const fileName = (response) => response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)[1] ?? new URL(response.url).pathname;

const actions = {
  async save(address) {
    const response = await fetchExport(address);
    await deliver(await response.blob(), fileName(response));
  },

  async png(address) {
    const response = await fetchExport(address);
    await deliver(await pngOf(await response.text()), fileName(response).replace(/svg$/, "png"));
  },

  async copy(address) {
    const table = fetchExport(address).then((response) => response.json());
    const part = (form, type) => table.then((clipping) => new Blob([clipping[form]], { type }));
    // Safari lets only the click itself write, so the clipboard is given promises.
    const parts = { "text/html": part("html", "text/html"), "text/plain": part("text", "text/plain") };
    const write = async () => navigator.clipboard.write([new ClipboardItem(parts)]);
    const [written] = await Promise.allSettled([write(), ...Object.values(parts)]);
    if (written.status === "fulfilled") return "copied";
    show(dialog().dataset.select, await table);
  },
};

async function run(button) {
  button.ariaDisabled = "true";
  showStatus();
  statusTimer = setTimeout(showStatus, WORKING_AFTER, "working");
  try {
    showStatus(await actions[button.dataset.export](button.formAction));
    statusTimer = setTimeout(showStatus, STATUS_TIME);
  } catch (error) {
    showStatus();
    show(error instanceof Refusal ? error.message : dialog().dataset.offline);
  }
  button.ariaDisabled = null;
}

function sendNames() {
  clearTimeout(namesTimer);
  namesTimer = null;
  const names = all("[name=marker_names]").map((field) => field.value);
  set({ marker_names: names.some(Boolean) ? names : "" });
}

document.addEventListener("click", (event) => {
  if (event.target.matches("#export-dialog button")) dialog().close();
  const button = event.target.closest("button[data-export]");
  if (!button) return;
  event.preventDefault();
  if (namesTimer) sendNames();
  if (button.ariaDisabled !== "true") run(button);
});

// One option with a field for each marker, which the calculator's own listener would take for a single value.
document.addEventListener("input", (event) => {
  if (event.target.name !== "marker_names") return;
  event.stopPropagation();
  clearTimeout(namesTimer);
  namesTimer = setTimeout(sendNames, TYPING_PAUSE);
}, true);
document.addEventListener("focusout", () => namesTimer && sendNames());

document.addEventListener("copy", (event) => {
  const box = event.target;
  if (!shownHtml || !dialog().contains(box) || box.selectionEnd - box.selectionStart !== box.value?.length) return;
  event.clipboardData.setData("text/html", shownHtml);
  event.clipboardData.setData("text/plain", box.value);
  event.preventDefault();
});
