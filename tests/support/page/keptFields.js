// Baking its fields again would take most of a short test's time, so a scene that is never drawn holds on to them.
import * as B from "@babylonjs/core";
import * as N from "babylonjs-natural-materials";

const keepers = new WeakMap();

/** Keeps the fields of the surfaces that are in the engine's scenes now. */
export function keepFields(engine) {
  if (!keepers.has(engine)) keepers.set(engine, new B.Scene(engine, { virtual: true }));
  const keeper = keepers.get(engine);
  const plugins = engine.scenes.flatMap(({ materials }) => materials.flatMap((each) => N.getSurface(each) ?? []));
  for (const { name, constructor: Plugin } of plugins)
    if (!keeper.getMaterialByName(name)) new Plugin(new B.PBRMaterial(name, keeper));
}

export function forgetFields(engine) {
  for (const material of [...(keepers.get(engine)?.materials ?? [])]) material.dispose();
}
