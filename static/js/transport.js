// Requests to the server. XMLHttpRequest, because fetch cannot report an upload's progress.

const LARGE_UPLOAD = 500_000;

export const sizeOf = (fields) => Object.values(fields).reduce((size, value) => size + (value?.size ?? String(value).length), 0);

/** A list repeats its field. */
export function formData(fields) {
  const form = new FormData();
  for (const [name, values] of Object.entries(fields)) {
    // A file's name stays in the browser.
    for (const value of [values].flat()) form.append(name, value, ...(value instanceof Blob ? [name] : []));
  }
  return form;
}

/**
 * Posts the fields, and resolves to the last JSON line of the answer: null if the server gave none, and
 * undefined if `signal` aborted it.
 */
export function post(address, fields, { signal, onUpload, onProgress }) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    const lastLine = () => {
      const text = request.responseText.trimEnd();
      try {
        return JSON.parse(text.slice(text.lastIndexOf("\n") + 1));
      } catch {
        return null; // half a line, or a proxy's own error page
      }
    };
    // An upload listener costs a sandboxed embed a preflight request, so small requests go without.
    if (sizeOf(fields) > LARGE_UPLOAD) request.upload.onprogress = (event) => onUpload(event.loaded / event.total);
    request.onprogress = () => {
      if (request.responseText.endsWith("\n")) onProgress(lastLine()?.progress);
    };
    request.onloadend = () => {
      const answer = lastLine();
      if (signal.aborted) resolve(undefined);
      else if (request.status === 413) resolve({ error: { code: "too_large", ...answer?.error } });
      else resolve(answer && !("progress" in answer) ? answer : null);
    };
    signal.onabort = () => request.abort();
    request.open("POST", address);
    request.send(formData(fields));
  });
}
