/** A mock tool's parameter in short form, such as `number?: the amount`. The `?` makes it optional. */
export const PARAMETER = /^(string|number|boolean|list)(\?)?(?::\s*(.+))?$/s;

/** A tool's JSON Schema. A parameter is as `PARAMETER` says, or a schema of its own, which makes it required. */
export function inputSchemaOf(params: Record<string, string | object>) {
  const fields = Object.entries(params).map(([name, spec]) => {
    if (typeof spec !== "string") return { name, schema: spec };
    const [, type, optional, description] = PARAMETER.exec(spec) ?? [];
    return {
      name,
      optional,
      schema: {
        ...(type === "list" ? { type: "array", items: { type: "string" } } : { type }),
        ...(description && { description }),
      },
    };
  });
  return {
    type: "object",
    properties: Object.fromEntries(fields.map(({ name, schema }) => [name, schema])),
    required: fields.filter(({ optional }) => !optional).map(({ name }) => name),
  };
}
