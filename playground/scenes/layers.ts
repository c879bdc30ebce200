import type { AnySurfacePlugin } from "babylonjs-natural-materials";
import type { Layers } from "./exhibit.js";

/** Layers that are hidden by setting some parameters, and shown by putting back what each plugin had. */
export function layersOf(plugins: readonly AnySurfacePlugin[], hiding: Record<string, object>): Layers {
  const entries = Object.entries(hiding).map(([layer, values]) => {
    let before: object[] = [];
    const show = (isShown: boolean): void => {
      if (isShown) before.forEach((own, at) => plugins[at].set(own));
      else {
        before = plugins.map(({ recipe }) =>
          Object.fromEntries(Object.keys(values).map((name) => [name, Reflect.get(recipe, name)])),
        );
        for (const plugin of plugins) plugin.set(values);
      }
    };
    return [layer, show];
  });
  return Object.fromEntries(entries);
}
