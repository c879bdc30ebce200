/**
 * A value as JavaScript, in plain ASCII. The Playground normalizes its source, which would turn a full-width quote
 * into a real one; and a page that holds the snippet would end its script at a "</script>".
 */
export function literal(value: unknown): string {
  return JSON.stringify(value).replace(/[^ -~]|</g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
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
  return `{ ${entries.join(", ")} }`;
}
