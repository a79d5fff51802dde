// The table that goes to the calculator: labels and scores, and nothing else.

import { Problem } from "./problem.js";

const SUM_TOLERANCE = 1e-3;

const rowOf = ({ values, width }, row) => values.subarray(row * width, (row + 1) * width);
const sum = (values) => values.reduce((total, value) => total + value, 0);

export function sumsToOne(output) {
  for (let row = 0; row * output.width < output.values.length; row += 1) {
    if (Math.abs(sum(rowOf(output, row)) - 1) > SUM_TOLERANCE) return false;
  }
  return true;
}

/** The last layer that a network trained on logits leaves out. */
function softmax(logits) {
  const highest = Math.max(...logits);
  const weights = Array.from(logits, (logit) => Math.exp(logit - highest));
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

/** The float32 nearest to 0.7 is written 0.7, as Python writes it, and so meets a threshold of 0.7. */
function shortFloat32(value) {
  for (let digits = 7; ; digits += 1) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
}

/** A row with a missing feature keeps its label, so that the calculator reports what each class lost. */
export function predictionTable(Papa, { rows, outputs }, { output: chosen, scale, columns, header }) {
  const output = outputs[chosen];
  let next = 0;
  const body = rows.labels.map((label, row) => {
    if (!rows.isComplete[row]) return [label || "NA", ...columns.map(() => "NA")];
    const given = rowOf(output, next++);
    const scores = scale === "softmax" ? softmax(given) : given;
    const cells = columns.map((column) => {
      if (!Number.isFinite(scores[column])) throw new Problem("not_finite", { line: rows.lines[row], value: String(scores[column]) });
      return scores instanceof Float32Array ? shortFloat32(scores[column]) : scores[column];
    });
    return [label || "NA", ...cells];
  });
  return Papa.unparse([header, ...body], { delimiter: "\t", newline: "\n" });
}
