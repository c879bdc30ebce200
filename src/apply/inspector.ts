// Babylon's Inspector shows a material's `inspectableCustomProperties`, and edits them as properties of the material.
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { InspectableType, type IInspectable } from "@babylonjs/core/Misc/iInspectable.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { refuse } from "../basics/errors.js";
import type { Parameter } from "../recipe/parameters.js";
import { getSurface, SURFACES, type AnySurfacePlugin } from "./surfaces.js";

const PREFIX = "natural_";
/** A slider has about so many steps. A range that is wider than this has no use for one. */
const STEPS = 200;
const WIDEST_SLIDER = 1e4;
/** Small lengths are shown in millimeters, since the Inspector rounds to a few decimals. */
const MILLIMETERS = 1000;

/** One option as the Inspector shows it. */
interface Row {
  readonly control: Omit<IInspectable, "label" | "propertyName">;
  readonly unit?: string | undefined;
  toShown(value: unknown): unknown;
  fromShown(shown: unknown): unknown;
}

const same = (value: unknown): unknown => value;

function rowOf(parameter: Parameter): Row | undefined {
  if ("choices" in parameter) {
    const choices = parameter.choices as readonly string[];
    const options = choices.map((label, value) => ({ label, value }));
    return {
      control: { type: InspectableType.Options, options },
      toShown: (value) => choices.indexOf(value as string),
      fromShown: (shown) => choices[shown as number],
    };
  }
  if (parameter.kind === "flag") return { control: { type: InspectableType.Checkbox }, toShown: same, fromShown: same };
  if (parameter.kind === "color")
    return {
      control: { type: InspectableType.Color3 },
      toShown: (color) => (color as Color3).toGammaSpace(true),
      fromShown: (color) => (color as Color3).toLinearSpace(true),
    };
  if (parameter.kind !== "number") return undefined;
  const scale = parameter.unit === "m" ? MILLIMETERS : 1;
  const [min, max] = [parameter.min, parameter.max].map((limit) => scale * limit);
  const isTyped = parameter.max - parameter.min > WIDEST_SLIDER;
  const step = 10 ** Math.floor(Math.log10(Math.min((max - min) / STEPS, min > 0 ? min : Infinity)));
  return {
    control: isTyped ? { type: InspectableType.String } : { type: InspectableType.Slider, min, max, step },
    unit: scale > 1 ? "mm" : parameter.unit,
    toShown: (value) => (isTyped ? String(value) : scale * (value as number)),
    fromShown: (shown) => Clamp(Number(shown) / scale, parameter.min, parameter.max),
  };
}

function show(material: Material, plugin: AnySurfacePlugin): IInspectable[] {
  const { parameters } = SURFACES[plugin.recipe.surface].definition;
  return Object.entries(parameters).flatMap(([name, parameter]) => {
    const row = rowOf(parameter);
    if (!row) return [];
    const propertyName = PREFIX + name;
    Object.defineProperty(material, propertyName, {
      configurable: true,
      get: () => row.toShown(Reflect.get(plugin, name)),
      set(shown: unknown) {
        // The Inspector has no place for an error, and would close on one.
        try {
          plugin.set({ [name]: row.fromShown(shown) });
        } catch (error) {
          Logger.Warn((error as Error).message);
        }
      },
    });
    return { ...row.control, propertyName, label: row.unit ? `${name} (${row.unit})` : name };
  });
}

/**
 * Adds the options of every surface in a scene to its material in Babylon's Inspector, now and as surfaces change.
 * Returns a function that takes them off.
 *
 * @example
 * inspectSurfaces(scene);
 * await scene.debugLayer.show();
 */
export function inspectSurfaces(scene: Scene): () => void {
  if (!Array.isArray(scene?.materials)) refuse("inspectSurfaces: scene", scene, "a Scene", TypeError);
  const shown = new WeakMap<Material, AnySurfacePlugin | null>();
  const update = (material: Material, plugin: AnySurfacePlugin | null): void => {
    if (plugin === (shown.get(material) ?? null)) return;
    shown.set(material, plugin);
    const isOurs = ({ propertyName }: IInspectable): boolean => propertyName.startsWith(PREFIX);
    const before = material.inspectableCustomProperties ?? [];
    for (const { propertyName } of before.filter(isOurs)) Reflect.deleteProperty(material, propertyName);
    material.inspectableCustomProperties = [
      ...before.filter((each) => !isOurs(each)),
      ...(plugin ? show(material, plugin) : []),
    ];
  };
  const updateAll = (): void => scene.materials.forEach((material) => update(material, getSurface(material)));
  const observer = scene.onBeforeRenderObservable.add(updateAll);
  updateAll();
  return () => {
    observer.remove();
    for (const material of scene.materials) update(material, null);
  };
}
