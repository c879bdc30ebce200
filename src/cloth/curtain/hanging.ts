// One panel of a curtain, with all that is sewn to it, in its meshes.
import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import { forgetPickingPoints } from "../../babylon/internals.js";
import { FRINGE_LENGTH } from "./edges.js";
import type { Panel } from "./panel.js";
import { Tabs } from "./rodAndTabs.js";
import { Trim, type Pattern } from "./trim.js";

const TRIMMINGS = ["hems", "fringe", "halo"] as const;
type Trimming = (typeof TRIMMINGS)[number];

export type Meshes = Readonly<Record<Trimming | "cloth" | "tabs", Mesh>>;

/** Hands new vertices to the GPU. `updateVerticesData` would also have the material prepare its program again. */
function upload(mesh: Mesh, positions: Float32Array, normals: Float32Array | null): void {
  mesh.getVertexBuffer(VertexBuffer.PositionKind)?.update(positions);
  if (normals) mesh.getVertexBuffer(VertexBuffer.NormalKind)?.update(normals);
  forgetPickingPoints(mesh);
}

export class Hanging {
  private readonly tabs: Tabs;
  private readonly trims: { mesh: Mesh; trim: Trim }[] = [];
  private readonly min = new Vector3();
  private readonly max = new Vector3();

  /** `fill` gives a mesh its vertices, or takes them away. */
  constructor(
    readonly panel: Panel,
    private readonly meshes: Meshes,
    patterns: Readonly<Record<Trimming, Pattern | false>>,
    fill: (mesh: Mesh, data: VertexData | null) => void,
  ) {
    this.tabs = new Tabs(panel);
    fill(meshes.cloth, panel.toVertexData());
    fill(meshes.tabs, this.tabs.toVertexData());
    for (const name of TRIMMINGS) {
      const trim = patterns[name] ? new Trim(patterns[name], panel, name === "hems") : null;
      fill(meshes[name], trim?.toVertexData() ?? null);
      if (trim) this.trims.push({ mesh: meshes[name], trim });
    }
  }

  openTo(open: number): void {
    const { panel, tabs, meshes } = this;
    panel.rest.openTo(open);
    this.pose();
    tabs.follow();
    upload(meshes.tabs, tabs.positions, null);
    meshes.tabs.refreshBoundingInfo();
  }

  /** For the panel's weather. It allocates nothing. */
  pose(): void {
    const { panel, meshes, trims } = this;
    panel.pose();
    upload(meshes.cloth, panel.positions, panel.normals);
    this.setBounds(meshes.cloth);
    const margin = FRINGE_LENGTH * panel.scale;
    for (let at = 0; at < 6; at++) panel.bounds[at] += at < 3 ? -margin : margin;
    for (let at = 0; at < trims.length; at++) {
      const { mesh, trim } = trims[at];
      trim.follow();
      upload(mesh, trim.positions, mesh === meshes.hems ? trim.normals : null);
      this.setBounds(mesh);
    }
  }

  private setBounds(mesh: Mesh): void {
    const { bounds } = this.panel;
    const { min, max } = this;
    const info = mesh.getBoundingInfo();
    const { boundingBox: box, boundingSphere: sphere } = info;
    box.reConstruct(
      Vector3.FromArrayToRef(bounds, 0, min),
      Vector3.FromArrayToRef(bounds, 3, max),
      mesh.worldMatrixFromCache,
    );
    // The sphere's own `reConstruct` allocates its radius, wherever the compiler has not inlined the distance.
    const { x, y, z } = box.extendSize;
    sphere.radius = Math.sqrt(x * x + y * y + z * z);
    sphere.center.copyFrom(box.center);
    sphere.minimum.copyFrom(min);
    sphere.maximum.copyFrom(max);
    info.update(mesh.worldMatrixFromCache);
  }
}
