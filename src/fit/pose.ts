/** One of a mesh's own axes: 1, 2 or 3 for x, y or z, and negative for the opposite way. */
export type Axis = number;

/** How a mesh stands in its scene. */
export interface Pose {
  /** The length in the scene of one unit along each axis. */
  readonly scale: readonly number[];
  /** The axis that is nearest to vertical, so that a leaning piece is covered square to itself. */
  readonly up: Axis;
  /** Whether it is seen as a right-handed space, as a glTF model is. */
  readonly isRightHanded: boolean;
}

export const UPRIGHT: Pose = { scale: [1, 1, 1], up: 2, isRightHanded: false };

/** The pose that a world matrix gives. */
export function poseFrom(world: { m: ArrayLike<number>; determinant(): number }, inRightHandedScene: boolean): Pose {
  const { m } = world;
  const scale = [0, 4, 8].map((at) => Math.hypot(m[at], m[at + 1], m[at + 2]) || 1);
  const rises = scale.map((length, axis) => m[4 * axis + 1] / length);
  // y keeps its place up to a tilt of just over 45°, so that rounding does not decide.
  const axis = [0, 2].reduce((best, each) => (Math.abs(rises[each]) > 1.01 * Math.abs(rises[best]) ? each : best), 1);
  const isMirrored = world.determinant() < 0;
  return { scale, up: rises[axis] < 0 ? -axis - 1 : axis + 1, isRightHanded: isMirrored !== inRightHandedScene };
}
