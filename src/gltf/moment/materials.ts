import type { Material } from "@babylonjs/core/Materials/material.js";
import { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector2 } from "@babylonjs/core/Maths/math.vector.js";
import { fieldsForMaterial, propertyOfField } from "../internals.js";
import { always, standIn } from "./standIn.js";

/** What to keep of the texture in a property. */
type Hold = (texture: BaseTexture, property: string) => BaseTexture;

function propertiesOf(live: object, hold: Hold): object {
  const names = Object.keys(live).flatMap((key) => [propertyOfField(key), key]);
  const entries = names.flatMap((name) => {
    // An observable is made when it is first asked for.
    const value: unknown = name.endsWith("Observable") ? undefined : Reflect.get(live, name);
    if (value === undefined || typeof value === "function") return [];
    if (value instanceof BaseTexture) return [[name, hold(value, propertyOfField(name))]];
    if (value instanceof MaterialPluginBase) {
      const isOff = Reflect.get(value, "isEnabled") === false;
      return [[name, standIn(value, isOff ? { isEnabled: false } : propertiesOf(value, hold))]];
    }
    return [
      [name, value instanceof Color3 || value instanceof Color4 || value instanceof Vector2 ? value.clone() : value],
    ];
  });
  return Object.fromEntries(entries) as object;
}

/** A stand-in for a material as it is now, with its lobes. */
export function materialNow<Live extends Material>(live: Live, hold: Hold): Live {
  return standIn(live, {
    ...propertiesOf(live, hold),
    needAlphaBlending: always(live.needAlphaBlending()),
    needAlphaTesting: always(live.needAlphaTesting()),
    ...fieldsForMaterial(live),
  });
}
