/** What a map has under a key. If it has nothing, that is made and put there. */
export function valueIn<Key, Value>(
  map: { has(key: Key): boolean; get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => NoInfer<Value>,
): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Value;
}

/** Calls a function once for each object, and keeps the result for as long as that lives. */
export function remembered<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  // Apart, so that a call that finds its result allocates no closure.
  const make = (key: Key): Result => valueIn(results, key, () => compute(key));
  return (key) => results.get(key) ?? make(key);
}
