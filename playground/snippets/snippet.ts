import type { Scene } from "@babylonjs/core/scene.js";
import { CARRIED } from "./carried.generated.js";
import { indented } from "./literal.js";
import { MeshWriter, type Finished, type LoadedModel } from "./meshes.js";
import { cameraLines, lightLines } from "./stage.js";

/** Functions that a snippet holds if it calls them. */
const HELPERS = {
  shape: `function shape(scene, name, { sideOrientation, ...arrays }, paint) {
  const vertices = new BABYLON.VertexData();
  for (const [kind, base64] of Object.entries(arrays)) {
    const Numbers = kind === "indices" ? Uint32Array : Float32Array;
    if (base64) vertices[kind] = new Numbers(BABYLON.DecodeBase64ToBinary(base64));
  }
  const mesh = new BABYLON.Mesh(name, scene);
  vertices.applyToMesh(mesh);
  mesh.material = paint.customType
    ? BABYLON.Material.Parse(paint, scene, "")
    : Object.assign(new BABYLON.PBRMaterial(name, scene), paint);
  return Object.assign(mesh, { sideOrientation, isUnIndexed: !arrays.indices });
}`,
  picture: `async function picture(scene, url, caption) {
  const image = new Image();
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src: url }));
  const texture = new BABYLON.DynamicTexture("picture", { width: image.width, height: image.height }, scene);
  const pen = texture.getContext();
  pen.drawImage(image, 0, 0);
  if (caption) {
    Object.assign(pen, { font: caption.font, fillStyle: caption.color, textAlign: "center" });
    caption.lines.forEach((line, at) => {
      pen.fillText(line, image.width / 2, (caption.baseline + at * caption.leading) * image.height);
    });
  }
  texture.update();
  return texture;
}`,
};

/** The code of a Babylon Playground that shows the scene as it is. It carries the library, or else imports it. */
export function writeSnippet(
  scene: Scene,
  objects: readonly Finished[],
  loaded: LoadedModel | undefined,
  carriesLibrary: boolean,
): string {
  const meshes = new MeshWriter(scene, objects, loaded);
  const imports = [...meshes.imports].sort().join(", ");
  const library = imports && (CARRIED[imports] ?? CARRIED.library);
  const body = [
    ...(carriesLibrary && library ? [`const { ${imports} } = naturalMaterials();`] : []),
    ...(meshes.data.length > 0 ? ["const data = shapesAndPictures();"] : []),
    "const { addEnvironment: addStudio } = studioLight();",
    "const scene = new BABYLON.Scene(engine);",
    ...cameraLines(scene),
    "// One unit is a meter.",
    ...meshes.lines,
    ...lightLines(scene, meshes.names),
    "return scene;",
  ];
  const calls = (name: string): boolean => meshes.lines.some((line) => line.includes(` ${name}(scene, `));
  const sections = [
    !carriesLibrary &&
      [
        'import * as BABYLON from "@babylonjs/core";',
        ...(loaded ? ['import "@babylonjs/loaders/glTF/index.js";'] : []),
        ...(imports ? [`import { ${imports} } from "babylonjs-natural-materials";`] : []),
      ].join("\n"),
    `export const createScene = async function (engine) {\n${indented(body.join("\n"))}\n};`,
    ...Object.entries(HELPERS).map(([name, code]) => calls(name) && code),
    "// All that follows is built. There is nothing to edit in it.",
    meshes.data.length > 0 &&
      `function shapesAndPictures() {\n  return [\n${indented(indented(meshes.data.join(",\n")))}\n  ];\n}`,
    `function studioLight() {\n${CARRIED.studio}}`,
    carriesLibrary &&
      library &&
      `// babylonjs-natural-materials, MIT licensed.\nfunction naturalMaterials() {\n${library}}`,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}
