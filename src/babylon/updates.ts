import { valueIn } from "../basics/remembered.js";

const watchers = new WeakMap<object, { listeners: Set<() => void>; restore(): void }>();

/**
 * Calls back whenever a texture or a vertex buffer gets new content, until the returned function is called. They have
 * no event for that, but all get it through `update`, which is wrapped for as long as anyone listens.
 */
export function watchUpdates(watched: object, listener: () => void): () => void {
  const target = watched as { update?(...args: unknown[]): unknown };
  const { update } = target;
  if (!update) return () => undefined;
  const { listeners, restore } = valueIn(watchers, target, () => {
    const all = new Set<() => void>();
    const wasOwn = Object.hasOwn(target, "update");
    target.update = (...args) => {
      for (const each of all) each();
      return update.apply(target, args);
    };
    return { listeners: all, restore: () => (wasOwn ? (target.update = update) : delete target.update) };
  });
  listeners.add(listener);
  return () => {
    if (!listeners.delete(listener) || listeners.size > 0) return;
    watchers.delete(target);
    restore();
  };
}
