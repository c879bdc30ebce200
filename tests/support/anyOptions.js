import fc from "fast-check";

function anyValue(parameter) {
  // fc.double is even over the bits of a number, so by itself it would hardly leave the neighborhood of zero.
  const between = (min, max) =>
    fc.oneof(
      fc.double({ min, max, noNaN: true }).map((value) => value + 0),
      fc.nat(1000).map((share) => Math.min(min + (share / 1000) * (max - min), max)),
    );
  if (parameter.kind === "number") return between(parameter.min, parameter.max);
  if (parameter.kind === "choice") return fc.constantFrom(...parameter.choices);
  if (parameter.kind === "flag") return fc.boolean();
  if (parameter.kind === "data") return fc.constant(parameter.default);
  return fc.oneof(fc.stringMatching(/^#[0-9a-fA-F]{6}$/), fc.tuple(between(0, 1), between(0, 1), between(0, 1)));
}

/** Valid values for some of a table's parameters. */
export function anyOptions(table) {
  const model = Object.fromEntries(Object.entries(table).map(([key, parameter]) => [key, anyValue(parameter)]));
  return fc.record(model, { requiredKeys: [] });
}
