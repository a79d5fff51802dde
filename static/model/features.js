// Which columns feed the model. `features` lists their places, in the model's order.

const LABEL_NAME = /^(?:labels?|target|y|y_?true|y_?test|class|outcome|truth|rótulo|classe|desfecho|метка|класс|исход|標籤|标签|類別|类别)$/i;

// Exporters put underscores in place of the spaces and signs in a column's name.
const plainName = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/** Null if the model takes any number. */
export const featureCount = ({ inputs }) => (inputs.some(({ width }) => !width) ? null : inputs.reduce((count, { width }) => count + width, 0));

/** The input that each feature goes to, for a model that has several; else nothing. */
export const inputNames = ({ inputs }) => (inputs.length > 1 ? inputs.flatMap(({ name, width }) => Array(width).fill(name)) : []);

export const chosenCount = (features) => features.filter((at) => at !== null).length;

function onlyPlace(columns, test) {
  const places = [...columns.keys()].filter((at) => test(columns[at], at));
  return places.length === 1 ? places[0] : null;
}

/** Inputs with a column each are matched by name, and null marks one that has no match. Otherwise, the table's order. */
export function allFeatures(model, { columns }, label) {
  const names = inputNames(model);
  if (names.length !== model.inputs.length) return [...columns.keys()].filter((at) => at !== label && !columns[at].isFiller);
  const matching = (name, spelling) => onlyPlace(columns, (column, at) => at !== label && spelling(column.name) === spelling(name));
  const places = names.map((name) => matching(name, String) ?? matching(name, plainName));
  return places.map((at, index) => (places.indexOf(at) === index ? at : null));
}

/** Only where there is no doubt, because the label column is sent to the server. */
export function likelyLabel(model, table) {
  const features = model.inputs.length > 1 ? allFeatures(model, table, null) : [];
  const isFree = (column, at) => !column.isFiller && !features.includes(at);
  const leftOver = features.length && !features.includes(null) ? onlyPlace(table.columns, isFree) : null;
  return leftOver ?? onlyPlace(table.columns, (column, at) => isFree(column, at) && LABEL_NAME.test(column.name));
}

/** Where each input has a column of its own, taking one out leaves a gap, so that the others keep their inputs. */
export function toggled(model, features, at) {
  const keepsGaps = inputNames(model).length === model.inputs.length;
  if (!features.includes(at)) return features.includes(null) ? features.with(features.indexOf(null), at) : [...features, at];
  const place = features.indexOf(at);
  return keepsGaps && place < model.inputs.length ? features.with(place, null) : features.toSpliced(place, 1);
}
