/**
 * A value as JavaScript, in plain ASCII. The Playground normalizes its source, which would turn a full-width quote
 * into a real one; and a page that holds the snippet would end its script at a "</script>".
 */
export function literal(value: unknown): string {
  return JSON.stringify(value).replace(/[^ -~]|</g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** The width that code is wrapped to, less its indent. */
const WIDTH = 110;

/** Items between brackets: on one line if they fit, and otherwise on as few as do. */
export function bracketed(open: string, items: readonly string[], close: string): string {
  const pad = open === "{" && items.length > 0 ? " " : "";
  const short = `${open}${pad}${items.join(", ")}${pad}${close}`;
  if (short.length <= WIDTH - 40 && !short.includes("\n")) return short;
  const lines: string[] = [];
  for (const item of items) {
    const joined = `${lines.at(-1)} ${item},`;
    if (open === "[" && lines.length > 0 && joined.length <= WIDTH - 20 && !joined.includes("\n"))
      lines[lines.length - 1] = joined;
    else lines.push(`${item},`);
  }
  return `${open}\n${indented(lines.join("\n"))}\n${close}`;
}

export const indented = (code: string): string => code.replace(/^(?=.)/gm, "  ");

/** The same as `literal`, in short lines. A string of more than `run` characters is joined from pieces. */
export function wrapped(value: unknown, run = 80): string {
  if (Array.isArray(value))
    return bracketed(
      "[",
      value.map((each) => wrapped(each ?? null, run)),
      "]",
    );
  if (typeof value === "object" && value !== null) {
    const entries = Object.entries(value).filter(([, each]) => each !== undefined);
    const keyOf = (key: string): string => (/^[a-z]\w*$/i.test(key) ? key : `[${literal(key)}]`);
    return bracketed(
      "{",
      entries.map(([key, each]) => `${keyOf(key)}: ${wrapped(each, run)}`),
      "}",
    );
  }
  if (typeof value !== "string" || literal(value).length <= run + 2) return literal(value);
  // An escape takes six characters.
  const step = literal(value).length > 1.2 * value.length ? Math.ceil(run / 6) : run;
  const pieces = Array.from({ length: Math.ceil(value.length / step) }, (_, at) =>
    value.slice(at * step, (at + 1) * step),
  );
  return `${bracketed("[", pieces.map(literal), "]")}.join("")`;
}

export function rounded(value: number): number {
  return Number(value.toPrecision(6));
}

/** A vector, a quaternion or a color. */
export function construct(value: { asArray(): number[]; getClassName(): string }): string {
  return `new BABYLON.${value.getClassName()}(${value.asArray().map(rounded).join(", ")})`;
}

/** An object literal of some of a thing's properties. */
export function propertiesOf<Thing extends object>(thing: Thing, names: readonly (keyof Thing & string)[]): string {
  const entries = names.map((name) => {
    const value: unknown = thing[name];
    if (typeof value === "number") return `${name}: ${Number.isInteger(value) ? value : rounded(value)}`;
    return `${name}: ${typeof Object(value).asArray === "function" ? construct(value as never) : literal(value)}`;
  });
  return bracketed("{", entries, "}");
}
