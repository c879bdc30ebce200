// The room's soft and small things, each about its own origin.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreateRibbon } from "@babylonjs/core/Meshes/Builders/ribbonBuilder.js";
import { CreateTube } from "@babylonjs/core/Meshes/Builders/tubeBuilder.js";
import { Curve3 } from "@babylonjs/core/Maths/math.path.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { rod, steps, turned } from "../../viewer/shapes.js";
import { block, joined } from "./furniture.js";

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
        // It slumps, and folds where it does.
        const fold = 0.28 * Math.exp(-22 * (v + 0.1 - 0.35 * u) ** 2) * Math.abs(u);
        positions[at] =
          (up * side * u * (0.88 + 0.12 * v * v - 0.04 * v - 0.15 * fold)) / 2 + 0.006 * Math.sin(4 * v + 2 * up * u);
        positions[at + 1] = (up * thickness * swell * (1 + puckers - 0.35 * v - dent - fold)) / 2 + 0.035 * v * v;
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
      const lift = 0.01 + 0.01 * Math.tanh(4 * Math.sin(2 * Math.PI * share)) + (0.009 + 0.05 * hang) * folds;
      return point
        .add(out.scale(lift))
        .addInPlaceFromFloats(
          (width / 2) * across * (1 - 0.45 * hang + 0.05 * Math.sin(19 * turn)) + 0.05 * turn,
          0.1 * hang * (across + 0.25 * folds),
          0,
        );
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

/** A stoneware vase and a bowl. */
export function createPottery(scene: Scene): { vase: Mesh; bowl: Mesh } {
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
  return { vase, bowl };
}

/** Four lemons, as they lie in the bowl. */
export function createLemons(scene: Scene): Mesh {
  const outline = steps(12, (share) => [0.029 * Math.sin(Math.PI * share) ** 0.8, -0.042 * Math.cos(Math.PI * share)]);
  const places = [[-0.045, 0.055, 0.01], [0.035, 0.055, 0.04], [0.025, 0.055, -0.045], [0, 0.098, 0]]; // prettier-ignore
  return joined(
    "lemons",
    places.map((place, at) =>
      Object.assign(turned(outline, 14, scene), {
        position: Vector3.FromArray(place),
        rotation: new Vector3(1.4, 2.1 * at, 0),
      }),
    ),
  );
}

/** A pile of three books, with their spines to −z. */
export function createBooks(scene: Scene): { covers: Mesh[]; pages: Mesh } {
  const books = [[0.3, 0.034, 0.23, 0.017, 0.04], [0.27, 0.022, 0.21, 0.045, -0.07], [0.22, 0.03, 0.16, 0.071, 0.16]]; // prettier-ignore
  const pile = (inset: number): Mesh[] =>
    books.map(([width, height, depth, y, turn]) =>
      Object.assign(block([width + inset / 6, height - inset, depth - inset], [0, y, inset], scene, 0.002), {
        rotation: new Vector3(0, turn, 0),
      }),
    );
  return { covers: pile(0), pages: joined("pages", pile(0.006)) };
}
