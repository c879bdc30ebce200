// Babylon's features, each as a change to a small scene: a stage, and a box with a green PBRMaterial.
import * as B from "@babylonjs/core";

/** A texture of one color. A tiled one is transformed, which costs a varying of its own. */
function flat(scene, rgb, { set = 0, isTiled = false } = {}) {
  const texture = B.RawTexture.CreateRGBATexture(new Uint8Array([...rgb, 255]), 1, 1, scene, false);
  return Object.assign(texture, { coordinatesIndex: set, uScale: isTiled ? 0.99 : 1 });
}

const perVertex = (mesh, values) => Array.from({ length: mesh.getTotalVertices() }, () => values).flat();

function secondUvs(mesh) {
  mesh.setVerticesData("uv2", mesh.getVerticesData("uv"));
  return 1;
}

function shadowed({ scene, mesh }, light, settings, Generator = B.ShadowGenerator) {
  light ??= Object.assign(new B.DirectionalLight("lamp", new B.Vector3(0.3, -1, 0.4), scene), { intensity: 0.3 });
  const generator = Object.assign(new Generator(32, light), { bias: 0.05 }, settings);
  generator.addShadowCaster(
    Object.assign(B.CreateBox("caster", { size: 0.01 }, scene), { position: new B.Vector3(0, 0.5, 0) }),
  );
  mesh.receiveShadows = true;
}

const lampAbove = (scene) =>
  Object.assign(new B.PointLight("bulb", new B.Vector3(0, 1, -1), scene), { intensity: 0.5 });
const SOFT = { useContactHardeningShadow: true, filteringQuality: B.ShadowGenerator.QUALITY_LOW };

class Tint extends B.MaterialPluginBase {
  constructor(material) {
    super(material, "Tint", 300, { TINT: true }, true, true);
    this.texture = flat(material.getScene(), [250, 250, 250]);
  }
  isCompatible = () => true;
  getSamplers = (samplers) => samplers.push("tintMap");
  bindForSubMesh = (uniforms) => uniforms.setTexture("tintMap", this.texture);
  prepareDefinesBeforeAttributes = (defines) => Object.assign(defines, { _needUVs: true, MAINUV1: true });
  getCustomCode(stage, language) {
    if (stage === "vertex") return null;
    const [definitions, code] =
      language === B.ShaderLanguage.WGSL
        ? ["var tintMapSampler: sampler;\nvar tintMap: texture_2d<f32>;", "tintMapSampler, fragmentInputs.vMainUV1"]
        : ["uniform sampler2D tintMap;", "vMainUV1"];
    const read = language === B.ShaderLanguage.WGSL ? "textureSample" : "texture";
    return {
      CUSTOM_FRAGMENT_DEFINITIONS: definitions,
      CUSTOM_FRAGMENT_UPDATE_ALPHA: `surfaceAlbedo *= ${read}(tintMap, ${code}).rgb;`,
    };
  }
}
// Babylon asks for this before the fields above exist.
Tint.prototype.isCompatible = () => true;

export const FEATURES = {
  // Lights and shadows
  environment: ({ stage }) => stage.studio(),
  "filtered environment": async ({ stage, material }) => {
    await stage.studio();
    Object.assign(material, { realTimeFiltering: true, realTimeFilteringQuality: 8 });
  },
  "irradiance map": async ({ stage, scene }) => {
    await stage.studio();
    const faces = Array(6).fill(new Uint8Array([150, 150, 150, 255]));
    scene.environmentTexture.irradianceTexture = new B.RawCubeTexture(scene, faces, 1);
  },
  "no highlights": ({ scene }) =>
    scene.onBeforeRenderObservable.add(() => scene.lights.forEach((light) => light.specular.set(0, 0, 0))),
  "cascaded shadows": (world) => shadowed(world, world.stage.key, {}, B.CascadedShadowGenerator),
  "plain shadow": (world) => shadowed(world, null, {}),
  "filtered shadow": (world) => shadowed(world, null, { usePercentageCloserFiltering: true }),
  "soft shadow": (world) => shadowed(world, null, SOFT),
  "second soft shadow": (world) => shadowed(world, null, SOFT),
  "third soft shadow": (world) => shadowed(world, null, SOFT),
  "bulb's shadow": (world) => shadowed(world, lampAbove(world.scene), {}),
  projector({ scene }) {
    const spot = new B.SpotLight("spot", new B.Vector3(0, 1, 0), B.Vector3.Down(), 1, 1, scene);
    Object.assign(spot, { intensity: 0.3, projectionTexture: flat(scene, [255, 255, 255]) });
  },
  "clustered lights": ({ scene }) => new B.ClusteredLightContainer("cluster", [lampAbove(scene)], scene),

  // Maps
  "color map": ({ scene, material }) => (material.albedoTexture = flat(scene, [250, 250, 250])),
  "tiled roughness map": ({ scene, material }) =>
    (material.metallicTexture = flat(scene, [255, 200, 0], { isTiled: true })),
  "packed occlusion"({ scene, material }) {
    material.metallicTexture = flat(scene, [240, 200, 0]);
    material.useAmbientOcclusionFromMetallicTextureRed = true;
  },
  "normal map": ({ scene, material }) => (material.bumpTexture = flat(scene, [140, 128, 250])),
  "tiled normal map": ({ scene, material }) => (material.bumpTexture = flat(scene, [140, 128, 250], { isTiled: true })),
  occlusion: ({ scene, mesh, material }) =>
    (material.ambientTexture = flat(scene, [240, 240, 240], { set: secondUvs(mesh) })),
  "light map": ({ scene, mesh, material }) =>
    (material.lightmapTexture = flat(scene, [9, 9, 9], { set: secondUvs(mesh), isTiled: true })),
  decal({ scene, mesh, material }) {
    mesh.decalMap = new B.MeshUVSpaceRenderer(mesh, scene, { width: 4, height: 4 });
    mesh.decalMap.texture = B.RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene, false);
    material.decalMap.isEnabled = true;
  },

  // The material
  "own lobes"({ material }) {
    for (const lobe of [material.anisotropy, material.iridescence]) lobe.isEnabled = true;
    material.subSurface.isTranslucencyEnabled = true;
    material.subSurface.translucencyIntensity = 0.1;
  },
  unlit: ({ material }) => (material.unlit = true),
  "two sides": ({ material }) => Object.assign(material, { backFaceCulling: false, twoSidedLighting: true }),
  "depth pre-pass": ({ material }) => (material.needDepthPrePass = true),
  "logarithmic depth": ({ material }) => (material.useLogarithmicDepth = true),
  "specular anti-aliasing": ({ material }) => (material.enableSpecularAntiAliasing = true),
  "vertex pulling": ({ engine, material }) => (material.useVertexPulling = engine.isWebGPU),
  "another plugin": ({ material }) => new Tint(material),
  frozen: ({ material }) => material.freeze(),

  // The mesh
  tangents: ({ mesh }) => mesh.setVerticesData("tangent", perVertex(mesh, [0.6, 0.64, 0.48, 1])),
  "vertex colors": ({ mesh }) => mesh.setVerticesData("color", perVertex(mesh, [1, 1, 1, 1])),
  "no normals": ({ mesh }) => mesh.removeVerticesData("normal"),
  bones({ scene, mesh }) {
    mesh.skeleton = new B.Skeleton("skeleton", "skeleton", scene);
    new B.Bone("bone", mesh.skeleton);
    mesh.setVerticesData("matricesIndices", perVertex(mesh, [0, 0, 0, 0]));
    mesh.setVerticesData("matricesWeights", perVertex(mesh, [1, 0, 0, 0]));
  },
  morph({ scene, mesh }) {
    mesh.morphTargetManager = new B.MorphTargetManager(scene);
    mesh.morphTargetManager.addTarget(B.MorphTarget.FromMesh(mesh, "same", 0.5));
  },
  instances: ({ mesh }) => (mesh.createInstance("beside").position.z = 0.01),
  "colored thin instances"({ mesh }) {
    if (mesh.instances.length > 0) return;
    mesh.thinInstanceSetBuffer("matrix", Float32Array.from(B.Matrix.Identity().m));
    mesh.thinInstanceSetBuffer("color", new Float32Array([1, 1, 1, 1]), 4);
  },
  faded: ({ mesh }) => (mesh.visibility = 0.95),

  // The scene
  fog: ({ scene }) => Object.assign(scene, { fogMode: B.Scene.FOGMODE_EXP, fogDensity: 0.01 }),
  "clip plane": ({ scene }) => (scene.clipPlane = new B.Plane(0, 1, 0, -1)),
  "second clip plane": ({ scene }) => (scene.clipPlane2 = new B.Plane(1, 0, 0, -1)),
  "tone mapping": ({ scene }) =>
    Object.assign(scene.imageProcessingConfiguration, { toneMappingEnabled: true, vignetteEnabled: true }),
  "ambient occlusion pass": ({ scene }) =>
    Object.assign(new B.SSAO2RenderingPipeline("ssao", scene, 0.25, scene.cameras), { samples: 2, totalStrength: 0.1 }),
  "motion blur": ({ scene, stage }) =>
    Object.assign(new B.MotionBlurPostProcess("blur", scene, 1, stage.camera), { motionStrength: 0 }),
  glow: ({ scene }) => new B.GlowLayer("glow", scene, { mainTextureFixedSize: 16, blurKernelSize: 4 }),
};
