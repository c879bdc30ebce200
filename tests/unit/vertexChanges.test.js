import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { applySurface } from "../../dist/index.js";
import { useNullScene } from "../support/nullScene.js";

const world = useNullScene();

function sheet(change = () => {}) {
  const mesh = CreateGround("sheet", { updatable: true }, world.scene);
  change(mesh);
  applySurface(mesh, { surface: "paper" });
  return mesh;
}

function fitOf(mesh) {
  mesh.isReady(true);
  world.scene.incrementRenderId();
  const [place, uvs] = ["nmPanelPlaces", "nmPanelUvs"].map((kind) => [...mesh.getVerticesData(kind)]);
  return { place, uv: uvs.filter((_, at) => at % 4 < 2), uv2: uvs.filter((_, at) => at % 4 >= 2) };
}

const UVS = [0, 0, 0.5, 0, 0, 0.25, 0.5, 0.25];

test.each([
  ["uv", UVS],
  ["uv2", UVS],
  ["normal", [0, -1, 0, 0, -1, 0, 0, -1, 0, 0, -1, 0]],
])("a mesh whose %s data is replaced is fitted as if it had come so", (kind, data) => {
  const change = (mesh) => mesh.setVerticesData(kind, data);
  const mesh = sheet();
  const before = fitOf(mesh);
  change(mesh);
  expect(fitOf(mesh)).not.toEqual(before);
  expect(fitOf(mesh)).toEqual(fitOf(sheet(change)));
});

test("updated UVs move the artwork and not the pattern, even in the same array", () => {
  const mesh = sheet();
  const before = fitOf(mesh);
  mesh.updateVerticesData("uv", Object.assign(mesh.getVerticesData("uv"), UVS));
  expect(fitOf(mesh)).toEqual({ ...before, uv: UVS });
});

test("a deformed mesh keeps its pattern when it gets new normals and UVs", () => {
  const mesh = sheet();
  const before = fitOf(mesh);
  mesh.updateVerticesData(
    "position",
    mesh.getVerticesData("position").map((value) => 2 * value),
  );
  mesh.setVerticesData("normal", [...mesh.getVerticesData("normal")]);
  mesh.setVerticesData("uv", UVS);
  expect(fitOf(mesh)).toEqual({ ...before, uv: UVS });
});
