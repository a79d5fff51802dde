/** Something to tell the user. `code` names a sentence in templates/model_text.html, and `values` fill it. */
export class Problem extends Error {
  constructor(code, values = {}) {
    super(code);
    Object.assign(this, { code, values });
  }
}

/** Any error as plain data, which can leave a worker. */
export const described = (error) => (error instanceof Problem ? { code: error.code, values: error.values } : { code: "failed", values: { detail: error.message } });
