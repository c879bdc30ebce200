// A control does what it says, or is not offered.
import type { AnySurfacePlugin, ClothPlugin, PaperPlugin, SurfaceName, WoodPlugin } from "babylonjs-natural-materials";
import type { Options } from "../scenes/subject.js";

/** What a surface is on: a board, a curtain or a sheet; a scene's plain mesh; or a model. */
export type Ground = "object" | "mesh" | "model";

/** For some options, those that would override them. Setting the one takes the others out. */
const OVERRIDES: Record<SurfaceName, Readonly<Record<string, readonly string[]>>> = {
  wood: { color: ["finishedColor"], stain: ["finishedColor"] },
  cloth: {
    color: ["warpColor", "weftColor", "warpOrder", "weftOrder"],
    threadPitch: ["warpPitch", "weftPitch"],
    cover: ["warpCover", "weftCover"],
  },
  paper: {},
};

export function withoutOverrides(surface: SurfaceName, name: string, value: unknown): Options {
  return { ...Object.fromEntries(OVERRIDES[surface][name]?.map((other) => [other, undefined]) ?? []), [name]: value };
}

/** Each is whether something is lacking, and the options that then do nothing. */
type Needs = readonly (readonly [boolean, string])[];

function needsOfWood({ construction, finish, pores, knots, grit, sapwood }: WoodPlugin): Needs {
  const cannotBe = (method: string): boolean => construction !== method && construction !== "auto";
  return [
    [cannotBe("boards"), "boardPattern boardLength bevel"],
    [cannotBe("veneer"), "leafMatch"],
    [cannotBe("boards") && cannotBe("veneer"), "boardWidth"],
    [construction === "solid", "boardVariation"],
    [construction !== "plywood", "plyThickness"],
    [construction === "plywood", "cut girth"],
    [finish === "paint", "ringColor sapColor stain color sapwood blush veins streaks"],
    [pores === 0, "poreSize"],
    [knots === 0, "knotSize"],
    [grit === 0, "gritSize"],
    [sapwood === 0, "sapColor"],
  ];
}

function needsOfCloth({ recipe, knit, weave, pile, wales, sheen, print, transmission }: ClothPlugin): Needs {
  return (["warp", "weft"] as const)
    .flatMap((set): Needs => {
      const isUneven = !!(weave as Partial<Record<typeof set, { spacings?: unknown }>>)[set]?.spacings;
      return [
        [!!recipe[`${set}Order`]?.length, `${set}Color`],
        [!isUneven, `${set}Spacing`],
      ];
    })
    .concat([
      [knit !== "none", "weave"],
      [pile === 0, "wales walePitch"],
      [wales === 0, "walePitch"],
      [sheen === 0, "sheenRoughness"],
      [!print, "printSize printRepeats"],
      [transmission === "off", "translucency"],
    ]);
}

function needsOfPaper({ artwork, artworkAt, ink, fibers, nap, tooth }: PaperPlugin): Needs {
  return [
    [!artwork, "ink impression"],
    [!artwork || ink !== "transparent", "bleed"],
    [!artwork || !artworkAt, "artworkWidth artworkAngle"],
    [fibers === 0, "fiberLength fiberColor accentColor"],
    [nap === 0, "napSize"],
    [tooth === 0, "toothSize"],
  ];
}

const NEEDS = { wood: needsOfWood, cloth: needsOfCloth, paper: needsOfPaper };

/** The options that would do nothing now. Units are the viewer's own control, since they are the whole model's. */
export function idleOptionsOf(plugin: AnySurfacePlugin, surface: SurfaceName, ground: Ground): Set<string> {
  const needs: Needs = [
    ...NEEDS[surface](plugin as never),
    [true, "unitsPerMeter"],
    [ground !== "model", "normalMap cutout oneSheet"],
    [ground === "object", "layout"],
  ];
  return new Set(needs.flatMap(([isLacking, names]) => (isLacking ? names.split(" ") : [])));
}
