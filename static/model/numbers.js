// Cells as numbers, with a decimal point or a decimal comma.

const grammar = (mark, groups) => new RegExp(`^[-+]?(?:\\d+|[1-9]\\d{0,2}(?:[${groups}\\s'’]\\d{3})+|(?=[${mark}]\\d))(?:[${mark}]\\d*)?(?:e[-+]?\\d+)?$`, "i");
const GRAMMARS = { ".": grammar(".", ","), ",": grammar(",", ".") };
const BARE = { ".": /^-?\d+(?:\.\d+)?$/, ",": /^-?\d+(?:,\d+)?$/ };
const TWO_WAYS = /^[-+−]?[1-9]\d{0,2}([.,])\d{3}$/;
const TRUTH = new Map(Object.entries({ true: 1, false: 0, verdadeiro: 1, falso: 0, истина: 1, ложь: 0 }));

/** NaN if the text is no number with this decimal mark. */
export function readNumber(text, mark) {
  if (BARE[mark].test(text)) return Number(mark === "." ? text : text.replace(",", "."));
  const signed = text.replaceAll("−", "-");
  if (!GRAMMARS[mark].test(signed)) return TRUTH.get(text.toLowerCase()) ?? NaN;
  return Number(signed.replace(mark === "." ? /[,\s'’]/g : /[.\s'’]/g, "").replace(",", "."));
}

const marksThatRead = (text) => [".", ","].filter((mark) => !Number.isNaN(readNumber(text, mark)));

export const isNumber = (text) => marksThatRead(text).length > 0;

/** Whether this is a text such as 1,234, and its separator is not the decimal mark. */
export const mayBeThousands = (text, mark) => text.includes(mark === "." ? "," : ".") && TWO_WAYS.test(text);

/** The decimal mark that this text proves, if any. */
export function shownMark(text) {
  const marks = /[.,]/.test(text) ? marksThatRead(text) : [];
  return marks.length === 1 ? marks[0] : undefined;
}
