const watchers = new WeakMap<object, { listeners: Set<() => void>; restore(): void }>();

/**
 * Calls back whenever a texture or a vertex buffer gets new content, until the returned function is called. They have
 * no event for that, but all get it through `update`, which is wrapped for as long as anyone listens.
 */
export function watchUpdates(watched: object, listener: () => void): () => void {
  const target = watched as { update?(...args: unknown[]): unknown };
  const { update } = target;
  if (!update) return () => undefined;
  let watcher = watchers.get(target);
  if (!watcher) {
    const listeners = new Set<() => void>();
    const wasOwn = Object.hasOwn(target, "update");
    target.update = (...args) => {
      for (const each of listeners) each();
      return update.apply(target, args);
    };
    watcher = { listeners, restore: () => (wasOwn ? (target.update = update) : delete target.update) };
    watchers.set(target, watcher);
  }
  const { listeners, restore } = watcher;
  listeners.add(listener);
  return () => {
    if (!listeners.delete(listener) || listeners.size > 0) return;
    watchers.delete(target);
    restore();
  };
}
