// What ONNX Runtime Web does not tell about a model, read from the file's protocol buffer.
//
// scikit-learn's exports end in a ZipMap, which turns the probabilities into dictionaries. The browser runtime cannot
// read those, so the tensor that goes into the ZipMap is made an output too.

// Field numbers, from onnx.proto.
const MODEL = { graph: 7 };
const GRAPH = { node: 1, initializer: 5, output: 12 };
const NODE = { input: 1, output: 2, type: 4, attribute: 5 };
const ATTRIBUTE = { name: 1, ints: 8, strings: 9 };
const TENSOR = { externalData: 13 };
const ENTRY = { key: 1, value: 2 };
const VALUE_INFO = { name: 1 };
const [VARINT, DELIMITED] = [0, 2];
const FIXED_SIZES = { 1: 8, 5: 4 };

const text = (bytes) => new TextDecoder().decode(bytes);

/** The bytes of every value of one field of a message. */
function field(message, number) {
  let at = 0;
  const varint = () => {
    for (let value = 0, scale = 1; at < message.length; scale *= 128) {
      value += (message[at] & 127) * scale;
      if (message[at++] < 128) return value;
    }
    throw new RangeError("cut short");
  };
  const values = [];
  while (at < message.length) {
    const tag = varint();
    const size = tag % 8 === DELIMITED ? varint() : FIXED_SIZES[tag % 8];
    const start = at;
    if (tag % 8 === VARINT) varint();
    else at += size;
    if (tag < 8 || !(at <= message.length)) throw new RangeError("not a message");
    if (tag >>> 3 === number) values.push(message.subarray(start, at));
  }
  return values;
}

/** From one varint, or from several that are packed together. */
function integers(bytes) {
  const found = [];
  let [value, shift] = [0n, 0n];
  for (const byte of bytes) {
    value |= BigInt(byte & 127) << shift;
    shift += 7n;
    if (byte > 127) continue;
    found.push(BigInt.asIntN(64, value));
    [value, shift] = [0n, 0n];
  }
  return found;
}

function encoded(number, bytes) {
  const size = [];
  for (let rest = bytes.length; rest; rest >>>= 7) size.push(rest > 127 ? (rest & 127) | 128 : rest);
  return [(number << 3) | DELIMITED, ...size, ...bytes];
}

const textOf = (message, number) => text(field(message, number)[0]);

function classNames(node) {
  return field(node, NODE.attribute)
    .filter((attribute) => textOf(attribute, ATTRIBUTE.name).startsWith("classlabels_"))
    .flatMap((attribute) => [...field(attribute, ATTRIBUTE.strings).map(text), ...field(attribute, ATTRIBUTE.ints).flatMap(integers).map(String)]);
}

/** Throws a RangeError if the bytes are no model. */
export function readGraph(model) {
  const [graph] = field(model, MODEL.graph);
  if (!graph) throw new RangeError("no graph");
  const nodes = field(graph, GRAPH.node).map((node) => ({ node, type: textOf(node, NODE.type) }));
  const outputs = field(graph, GRAPH.output).map((output) => textOf(output, VALUE_INFO.name));
  const zipped = nodes.filter(({ type }) => type === "ZipMap").map(({ node }) => ({ tensor: textOf(node, NODE.input), classNames: classNames(node) }));
  const classifiers = nodes.filter(({ type }) => type.endsWith("Classifier"));
  const added = [...new Set(zipped.map(({ tensor }) => tensor))].filter((tensor) => !outputs.includes(tensor));
  const locations = field(graph, GRAPH.initializer)
    .flatMap((tensor) => field(tensor, TENSOR.externalData))
    .filter((entry) => textOf(entry, ENTRY.key) === "location");
  return {
    /** Bytes to put after the model's: a message that is appended to another is merged into it. */
    appendix: Uint8Array.from(added.flatMap((tensor) => encoded(MODEL.graph, encoded(GRAPH.output, encoded(VALUE_INFO.name, new TextEncoder().encode(tensor)))))),
    weightFiles: [...new Set(locations.map((entry) => textOf(entry, ENTRY.value)))],
    // The members of an ensemble have classes of their own.
    classNamesOf: (output) => zipped.find(({ tensor }) => tensor === output)?.classNames ?? (classifiers.length === 1 ? classNames(classifiers[0].node) : []),
  };
}
