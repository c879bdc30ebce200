/** Passes for `live`, but has the properties of `own`. All else is asked of the live object itself. */
export function standIn<Live extends object>(live: Live, own: object): Live {
  return new Proxy(live, {
    get(_, key): unknown {
      if (Object.hasOwn(own, key)) return Reflect.get(own, key);
      const value: unknown = Reflect.get(live, key);
      return typeof value === "function" && key !== "constructor" ? value.bind(live) : value;
    },
  });
}

/** The present values of some properties. */
export function pick<Live extends object>(live: Live, ...keys: (keyof Live)[]): object {
  return Object.fromEntries(keys.map((key) => [key, live[key]]));
}

/** A method that always gives one answer. */
export const always =
  <Value>(value: Value) =>
  (): Value =>
    value;
