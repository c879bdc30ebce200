import type { Scene } from "@babylonjs/core/scene.js";
import { CARRIED } from "./carried.generated.js";
import { MeshWriter, type Finished } from "./meshes.js";
import { cameraLines, lightLines } from "./stage.js";

/** Functions that a snippet holds if it calls them. */
const HELPERS = {
  shape: `function shape(scene, name, { sideOrientation, ...arrays }, paint) {
  const vertices = new BABYLON.VertexData();
  for (const [kind, base64] of Object.entries(arrays)) {
    if (base64) vertices[kind] = new (kind === "indices" ? Uint32Array : Float32Array)(BABYLON.DecodeBase64ToBinary(base64));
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
    pen.fillText(caption.text, image.width / 2, caption.baseline * image.height, 0.8 * image.width);
  }
  texture.update();
  return texture;
}`,
};

/** The code of a Babylon Playground that shows the scene as it is. It carries the library, or else imports it. */
export function writeSnippet(scene: Scene, objects: readonly Finished[], carriesLibrary: boolean): string {
  const meshes = new MeshWriter(scene, objects);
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
      imports &&
      `import * as BABYLON from "@babylonjs/core";\nimport { ${imports} } from "babylonjs-natural-materials";`,
    `export const createScene = async function (engine) {\n${body.map((line) => line && `  ${line}`).join("\n")}\n};`,
    ...Object.entries(HELPERS).map(([name, code]) => calls(name) && code),
    "// All that follows is built. There is nothing to edit in it.",
    meshes.data.length > 0 &&
      `function shapesAndPictures() {\n  return [\n${meshes.data.map((each) => `    ${each},`).join("\n")}\n  ];\n}`,
    `function studioLight() {\n${CARRIED.studio}}`,
    carriesLibrary &&
      library &&
      `// babylonjs-natural-materials, MIT licensed.\nfunction naturalMaterials() {\n${library}}`,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}
