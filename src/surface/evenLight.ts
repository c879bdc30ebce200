// The share of an even white light that each of Babylon's lobes gives back, fitted to renders of a PBRMaterial.
// A surface's `color` is true when its lobes add up to those of a plain, fully rough material of that albedo.

/** What that material's diffuse lobe gives, for each of its albedo. */
export const PLAIN_DIFFUSE = 0.96;

/** On a flat face, seen square on. */
export const FACE = {
  /** The plain material's highlight. */
  plain: 0.0135,
  /** A highlight, for each of a low reflectance. */
  mirrored: (roughness: number): number => Math.min(1.53 - 1.19 * roughness, 1),
  /** A white sheen with a roughness of 0.6. */
  sheen: 0.055,
};

/** Over a ball. */
export const BALL = {
  plain: 0.0203,
  /** A rough highlight loses light, and Babylon gives more of that back the higher the reflectance. */
  mirrored(roughness: number, reflectance: number): number {
    const once = 0.96 - 0.54 * (Math.max(roughness - 0.25, 0) / 0.75) ** 1.4;
    return once + reflectance * (1 - once);
  },
  /** A highlight, for each of its reflectance at a grazing angle. */
  grazing: (roughness: number): number => 0.046 * Math.exp(-3.3 * (roughness - 0.2)),
  sheen: (roughness: number): number => 0.29 * (1 - Math.exp(-1.85 * roughness)),
};
