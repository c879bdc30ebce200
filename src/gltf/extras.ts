// What an export writes beside each recipe, so that the loader can put the same pattern in the same place.
// Files that hold these must open in every later release.
import * as v from "valibot";
import { PLACE_NUMBERS } from "../geometry/sheetPlaces.js";

export const STATE = "naturalSurfaceState";
/** Each vertex's number in the mesh that it came from. */
export const VERTEX_ATTRIBUTE = "_ORIGINAL_VERTEX";
/** The normals of a curtain, before its rumples were baked into them. */
export const NORMAL_ATTRIBUTE = "_ORIGINAL_NORMAL";
/** A picture is listed as `printTexture`, since that is how glTF names a reference to a texture. */
export const PICTURE_SUFFIX = "Texture";

const count = v.pipe(v.number(), v.integer(), v.minValue(0));

/** Other tools number textures anew and leave extras as they were, so the name of its image goes with each. */
const texture = v.looseObject({ index: count, image: v.optional(v.string()), nonColorData: v.optional(v.boolean()) });

export const MATERIAL_STATE = v.object({
  /** The same number in all the materials that one surface was baked into. */
  surface: count,
  tailoring: v.optional(v.record(v.string(), v.union([v.number(), v.pipe(v.array(v.number()), v.readonly())]))),
  /** The material's settings that Babylon's loader would choose for itself. */
  settings: v.object({
    enableSpecularAntiAliasing: v.boolean(),
    useRadianceOverAlpha: v.boolean(),
    useSpecularOverAlpha: v.boolean(),
  }),
  pictures: v.optional(v.record(v.string(), texture)),
  /** The model's own picture of its holes; see geometry/cutout.ts. */
  cutout: v.optional(v.object({ texture, channel: v.picklist(["alpha", "gray", "black"]), cutoff: v.number() })),
  /** On a baked material: what takes the place of the bake under the live surface. */
  bare: v.optional(
    v.object({ color: v.array(v.number()), hasOcclusion: v.boolean(), normalTexture: v.optional(texture) }),
  ),
});

export const NODE_STATE = v.object({
  seed: count,
  /** Its place on a sheet that it shares. */
  sheet: v.optional(v.pipe(v.array(v.pipe(v.number(), v.finite())), v.length(PLACE_NUMBERS))),
  /** The `pieceSeed` of each thin instance. */
  instanceSeeds: v.optional(v.array(v.number())),
});

export const PRIMITIVE_STATE = v.object({
  /** The same number in all the primitives that were one mesh. */
  whole: count,
  pose: v.object({
    scale: v.pipe(v.array(v.number()), v.length(3), v.readonly()),
    up: v.number(),
    isRightHanded: v.boolean(),
  }),
  /** That mesh's number for the first vertex, where no attribute numbers them all. */
  firstVertex: count,
  isMirrored: v.boolean(),
  isFlipped: v.boolean(),
  /** Whether it is the fray of a sheet. */
  isBlended: v.boolean(),
  /** On a baked primitive: the set that each of the mesh's own sets of UVs has moved to. */
  uvSets: v.optional(v.array(count)),
});

export type CarriedTexture = v.InferOutput<typeof texture>;
export type MaterialState = v.InferOutput<typeof MATERIAL_STATE>;
export type NodeState = v.InferOutput<typeof NODE_STATE>;
export type PrimitiveState = v.InferOutput<typeof PRIMITIVE_STATE>;

/** What the export wrote on a material, a node or a primitive, if anything. Throws if it has been changed. */
export function readState<Schema extends v.GenericSchema>(
  schema: Schema,
  { extras }: { extras?: unknown },
): v.InferOutput<Schema> | undefined {
  const stored = (extras as Record<string, unknown> | null | undefined)?.[STATE];
  if (stored === undefined) return undefined;
  const read = v.safeParse(schema, stored, { abortEarly: true });
  if (read.success) return read.output;
  const [issue] = read.issues;
  const field = [STATE, v.getDotPath(issue) ?? []].flat().join(".");
  throw new RangeError(`${field} is ${issue.received.slice(0, 60)}; it must be as exportGlb wrote it.`);
}

/** The images that a texture may show. A format that glTF itself lacks, such as WebP, has its source in an extension. */
export function sourcesOf({ source, extensions }: { source?: number; extensions?: object } = {}): number[] {
  const others = Object.values(extensions ?? {}).map((extension: { source?: number } | null) => extension?.source);
  return [...others, source].filter((each) => each !== undefined);
}
