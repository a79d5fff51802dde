// Opens the link in the address's fragment, or a short link's data where they were too large to come with the page.

import { load, restored } from "./calculator.js";
import { DATA_FIELDS, dataFields, fieldOf, hasData, restore, splitFields } from "./data.js";
import { isExercise } from "./exercise-link.js";
import { clearResults, hold } from "./live.js";
import { recall } from "./memory.js";
import { setOriginal } from "./original.js";
import { byId, dataEdited, only, settings, state } from "./state.js";
import { isPassing, send } from "./transport.js";
import * as view from "./view.js";

const LONGEST_RETRY = 5000;
const addresses = JSON.parse(byId("link-settings").textContent);
/** Options in the query, such as an embed's theme, count for more than the link's. */
const overrides = { ...settings.work.choices.options };
const root = document.documentElement;

// WordPress appends a fragment of its own.
const fragment = () => location.hash.match(/^#(v\d[^#]*)/)?.[1] ?? "";
const withOverrides = (fields) => ({ theme: "", accent: "", transparent: "", expanded: "", show: "", editable: "", ...fields, ...overrides });

let current = fragment();
let opening = Promise.resolve();
/** The version of the data while they are empty because the link has not opened. */
let unopenedVersion = null;
/** Settles once the link has opened, or failed to. */
export const whenOpened = () => opening;

/** Takes away every number that is not the link's. */
function clear() {
  restore(splitFields({}).data);
  dataEdited();
  unopenedVersion = state.version;
  clearResults();
  byId("threshold").value = "";
  view.showReading({ exercise: "" });
  const status = Object.assign(document.createElement("p"), { className: "problem opening", role: "status", textContent: settings.text.opening });
  view.showProblem({ html: status.outerHTML });
  hold({ isBusy: true });
}

const storedToken = () => (current ? null : addresses.token);
const fetchFields = () => (addresses.stored && !current ? send(`${addresses.stored}?lang=${root.lang}`) : send(addresses.open, { link: current || "#", lang: root.lang }));

/** `choose` turns the link's fields into those that the calculator is given. */
async function open(choose = withOverrides) {
  clear();
  setOriginal(null);
  const { version } = state;
  for (let delay = 400; ; delay = Math.min(LONGEST_RETRY, 2 * delay)) {
    const answer = await fetchFields();
    if (state.version !== version) return; // other data have come meanwhile
    if (!answer.error && isExercise(choose(answer))) return location.replace(addresses.exercise + location.search + location.hash);
    if (!answer.error) {
      load(choose(answer), storedToken());
      return setOriginal(withOverrides(answer), storedToken());
    }
    if (!isPassing(answer.error)) {
      view.showMessage(answer.error.message ?? settings.text.tooLarge);
      hold({ isBusy: false });
      if (parent === window) byId("problem-slot").scrollIntoView({ block: "nearest" }); // on a phone it is under the form
      return;
    }
    if (delay > 1000) view.showMessage(settings.text.linkOffline);
    await new Promise((resume) => setTimeout(resume, delay * (0.5 + Math.random())));
  }
}

/** Finds what the sender made, for a page that does not open the link because it has its data already. */
async function findOriginal() {
  const asked = current;
  if (!current && !addresses.stored) {
    const data = DATA_FIELDS.map((name) => [name, fieldOf(name).defaultValue]);
    return setOriginal(addresses.qrPage && { ...Object.fromEntries(data), ...overrides }); // only a short link has a QR page
  }
  const answer = await fetchFields();
  if (asked === current && !answer.error) setOriginal(withOverrides(answer), storedToken());
}

addEventListener("hashchange", () => {
  if (fragment() === current || (location.hash && !fragment())) return;
  current = fragment();
  // After Back or Forward, the calculator has already taken up the work that the user left there.
  if (!(recall() && hasData()) && (current || addresses.stored)) opening = open();
  else findOriginal();
});

// The reason why a link did not open is asked for again in the new language.
document.addEventListener("roclab:frame", () => {
  if (state.version !== unopenedVersion) return;
  overrides.lang = root.lang;
  opening = open();
});

if ((current || settings.awaitsLink || addresses.stored) && (!restored || !hasData())) opening = open();
// The link's own data were too large to keep through a reload. They come again, and the user's options stay.
else if (addresses.stored && !dataFields() && state.token === settings.token) opening = open((fields) => ({ ...only(fields, (name) => DATA_FIELDS.includes(name)), ...state.options }));
else findOriginal();
root.classList.remove("link-ahead");
