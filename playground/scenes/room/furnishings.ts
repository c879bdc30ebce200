// The room's soft and small things, each about its own origin.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreateRibbon } from "@babylonjs/core/Meshes/Builders/ribbonBuilder.js";
import { CreateTube } from "@babylonjs/core/Meshes/Builders/tubeBuilder.js";
import { Curve3 } from "@babylonjs/core/Maths/math.path.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { rod, turned } from "../../viewer/shapes.js";
import { joined } from "./furniture.js";

const steps = <Value>(count: number, valueAt: (share: number) => Value): Value[] =>
  Array.from({ length: count + 1 }, (_, at) => valueAt(at / count));

/** Two squares of cloth that are sewn round their edges and stuffed. It lies flat. */
export function createCushion(side: number, thickness: number, scene: Scene): Mesh {
  const faces = [1, -1].map((up) => {
    const face = CreateGround("face", { width: 2, height: 2, subdivisions: 36, updatable: true }, scene);
    face.updateMeshPositions((positions) => {
      for (let at = 0; at < positions.length; at += 3) {
        // Closer together at the seam, where it curves most.
        const [u, v] = [positions[at], positions[at + 2]].map((place) => Math.sin((Math.PI * place) / 2));
        const swell = ((1 - u * u) * (1 - v * v)) ** 0.42;
        const puckers = 0.13 * (u ** 6 * Math.sin(17 * v + 3 * u) + v ** 6 * Math.sin(14 * u + 2 * v));
        // Its stuffing has sunk, and a hand has dented its top.
        const dent = 0.3 * Math.exp(-14 * (u - 0.25 * v) ** 2) * Math.max(v, 0);
        positions[at] = (up * side * u * (0.9 + 0.1 * v * v)) / 2;
        positions[at + 1] = (up * thickness * swell * (1 + puckers - 0.3 * v - dent)) / 2;
        positions[at + 2] = (side * v * (0.9 + 0.1 * u * u - 0.3 * dent)) / 2;
      }
    });
    return face;
  });
  return joined("cushion", faces);
}

/** A folded blanket that lies over some points, each a height and a depth. It is rumpled most where it hangs. */
export function createThrow(width: number, over: number[][], scene: Scene): Mesh {
  const line = Curve3.CreateCatmullRomSpline(
    over.map(([y, z]) => new Vector3(0, y, z)),
    8,
  ).getPoints();
  const highest = Math.max(...over.map(([y]) => y));
  const pathArray = line.map((point, at) => {
    const along = line[Math.min(at + 1, line.length - 1)].subtract(line[Math.max(at - 1, 0)]).normalize();
    const out = new Vector3(0, along.z, -along.y);
    const [hang, turn] = [highest - point.y, at / line.length];
    // Round its section: over the face, and back underneath.
    return steps(72, (share) => {
      const across = Math.cos(2 * Math.PI * share);
      const folds = Math.sin(7 * across + 2.5 * turn) + 0.6 * Math.sin(12 * across - 4 * turn + 1) + 1.6;
      const lift = 0.008 + 0.008 * Math.tanh(6 * Math.sin(2 * Math.PI * share)) + (0.005 + 0.035 * hang) * folds;
      return point
        .add(out.scale(lift))
        .addInPlaceFromFloats((width / 2) * across * (1 - 0.25 * hang) + 0.05 * turn, 0.05 * hang * across, 0);
    });
  });
  return CreateRibbon("throw", { pathArray: pathArray.map((path) => path.slice(1)), closePath: true }, scene);
}

/** A paper globe on thin ribs, and the cord that it hangs by. */
export function createLantern(radius: number, cord: number, scene: Scene): { shade: Mesh; ribs: Mesh } {
  const count = 26;
  const pointAt = (share: number, sag = 0): number[] => {
    const angle = Math.PI * (0.07 + 0.86 * share);
    return [(radius - sag) * Math.sin(angle), -0.86 * (radius - sag) * Math.cos(angle)];
  };
  // The paper sags a little between the ribs.
  const shade = turned(
    steps(2 * count, (share) => pointAt(share, 0.0016 * Math.abs(Math.sin(Math.PI * count * share)))),
    48,
    scene,
  );
  const hoops = steps(count, (share) => {
    const [reach, y] = pointAt(share);
    const path = steps(
      48,
      (turn) => new Vector3(reach * Math.cos(2 * Math.PI * turn), y, reach * Math.sin(2 * Math.PI * turn)),
    );
    return CreateTube("rib", { path, radius: 0.0011, tessellation: 3 }, scene);
  });
  const flex = rod([0, 0.6 * radius, 0], [0, cord, 0], [0.003, 0.003, 0.003], scene);
  return { shade: Object.assign(shade, { name: "lantern" }), ribs: joined("ribs", [...hoops, flex]) };
}

/** A stoneware vase and a bowl, which stand beside each other. */
export function createPottery(scene: Scene): Mesh {
  const potOf = (profile: number[][]): Mesh =>
    turned(
      Curve3.CreateCatmullRomSpline(
        profile.map(([x, y]) => new Vector3(x, y, 0)),
        5,
      )
        .getPoints()
        .map(({ x, y }) => [x, y]),
      36,
      scene,
    );
  const vase = potOf([[0, 0], [0.05, 0.004], [0.092, 0.1], [0.08, 0.2], [0.03, 0.27], [0.032, 0.32], [0.024, 0.31], [0.02, 0.25]]); // prettier-ignore
  const bowl = potOf([[0, 0], [0.04, 0.003], [0.1, 0.035], [0.125, 0.075], [0.115, 0.068], [0.08, 0.028], [0, 0.012]]); // prettier-ignore
  bowl.position.set(0.27, 0, -0.04);
  return joined("pottery", [vase, bowl]);
}
