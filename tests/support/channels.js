// One check for each hook and variable that we borrow from Babylon's shader. Each changes a parameter that reaches
// the picture through that channel alone, so it fails when Babylon renames what the channel writes to.

async function lookAt(stage, { recipe, change, light }) {
  await stage.lightFrom(light);
  const [plugin] = N.applySurface(stage.sheet(), recipe);
  const before = await stage.shot();
  plugin.set(change);
  return (await stage.frame()).differenceFrom(before);
}

const wood = { surface: "wood", species: "hinoki" };
const cloth = { surface: "cloth", fabric: "linen" };
const paper = { surface: "paper", stock: "kraft", transmission: "off" };

const CHANNELS = {
  color: { recipe: paper, change: { color: "#4060a0" } },
  normal: { recipe: cloth, change: { relief: 0 } },
  "normal, under image-based light": { recipe: { ...cloth, relief: 2 }, change: { relief: 0 }, light: "environment" },
  roughness: { recipe: paper, change: { roughness: 0.25 }, light: "glare" },
  sheen: { recipe: { ...cloth, sheen: 0, sheenRoughness: 1 }, change: { sheen: 1 } },
  "sheen roughness": { recipe: { ...cloth, sheen: 1, sheenRoughness: 0.2 }, change: { sheenRoughness: 1 } },
  translucency: { recipe: { surface: "paper", transmission: "off" }, change: { transmission: "on" }, light: "behind" },
};

// These channels have no parameter to themselves, so the check cuts the line of glue that feeds them.
const GLUED = {
  anisotropy: { recipe: { surface: "cloth", fabric: "silk" }, from: "nmAnisotropy)", to: "0.0)", light: "glare" },
  "direction of anisotropy": {
    recipe: { surface: "cloth", fabric: "silk" },
    from: "cross(nmFiberW, nmDipped), cross",
    to: "nmFiberW, cross",
    light: "glare",
  },
  "specular color": {
    recipe: { surface: "cloth", fabric: "silk" },
    from: "nmSpecular.rgb",
    to: "vec3(0.04)",
    light: "glare",
  },
  "the fibers' dip": {
    recipe: { ...wood, species: "curlyMaple" },
    from: "normalW - nmDipW",
    to: "normalW",
    light: "glare",
  },
  "the environment's diffuse light, without that dip": {
    recipe: wood,
    from: "(nmUndipped, 0.0)",
    to: "(-nmUndipped, 0.0)",
    light: "environment",
  },
  "clear coat": { recipe: { ...wood, finish: "wax" }, from: "= nmCoat;", to: "= vec2(0.0, 1.0);", light: "glare" },
  "clear coat's normal": {
    recipe: { ...wood, finish: "wax" },
    from: "- nmCoatSlopeW",
    to: "- vec3(0.3)",
    light: "glare",
  },
  occlusion: {
    recipe: cloth,
    from: "finalIrradiance *= nmOcclusion",
    to: "finalIrradiance *= 0.5",
    light: "environment",
  },
};

async function cutGlue(stage, { recipe, from, to, light }) {
  await stage.lightFrom(light);
  const sheet = stage.sheet();
  const [plugin] = N.applySurface(sheet, recipe);
  const before = await stage.shot();
  const original = plugin.getCustomCode.bind(plugin);
  plugin.getCustomCode = (...args) => JSON.parse(JSON.stringify(original(...args)).replace(from, to));
  // A define of its own keeps the altered program apart from the cached one.
  class Cut extends B.MaterialPluginBase {
    isCompatible() {
      return true;
    }
  }
  new Cut(sheet.material, "cut", 900, { [`CUT_${from.replace(/\W/g, "")}`]: true }, true, true);
  return (await stage.shot()).differenceFrom(before);
}

export function testChannels(run, engine) {
  test.each(Object.entries(CHANNELS))("the surface drives the %s", async (_, channel) => {
    expect(await run(engine, lookAt, channel)).toBeGreaterThan(2);
  });

  test.each(Object.entries(GLUED))("the surface drives the %s", async (_, channel) => {
    expect(await run(engine, cutGlue, channel)).toBeGreaterThan(2);
  });
}
