import { createHash } from "node:crypto";
import { Material } from "@babylonjs/core/Materials/material.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import fc from "fast-check";
import { CLOTH } from "../../dist/cloth/cloth.js";
import { crossingAt } from "../../dist/drafts/drawdown.js";
import { structureFor } from "../../dist/drafts/weave.js";
import { weaveInputsOf } from "../../dist/cloth/textures/weaveInputs.js";
import * as N from "../../dist/index.js";
import { resolve } from "../../dist/recipe/recipe.js";
import { anyDraft, randomDraft, times } from "../support/drafts.js";
import { useNullScene } from "../support/nullScene.js";

const world = useNullScene();
const clothOf = (options) => new N.ClothPlugin(world.material(), options);
const structureOf = (weave) => structureFor(N.CLOTH_PARAMETERS.weave.read(weave));
const [RED, BLUE] = ["#ff0000", "#0000ff"];

/** A draft that is treadled as it is threaded, with each treadle on one shaft. Shaft 0 is none. */
function asDrawnIn(shafts, warp) {
  const lists = [...shafts].map((shaft) => (+shaft ? [+shaft] : []));
  return { ends: lists.length, picks: lists.length, threading: lists, liftplan: lists, warp };
}

describe("repeats", () => {
  test.each([
    ["whole repeats", "123412341234", 4],
    ["a part of one more", "1234123412", 4],
    ["one and a half", "123456781234", 8],
    ["a balancing thread", "1234321", 6],
    ["a long start of a second", "12343212341432143" + "123432123", 17],
    ["a single repeat that ends as it began", "1221", 4],
    ["none", "121314", 6],
    ["unused threads at both edges", "00123123000", 3],
    ["an unused thread inside", "12034", 5],
  ])("%s: %s repeats every %i", (_, shafts, period) => {
    expect(structureOf(asDrawnIn(shafts)).drawdown).toMatchObject({ ends: period, picks: period });
  });

  test("shafts that always move together are one", () => {
    const tabby = { ...asDrawnIn("12341432"), liftplan: times(8, (pick) => (pick % 2 ? [2, 4] : [1, 3])) };
    expect(structureOf(tabby).drawdown).toMatchObject({ ends: 2, picks: 2 });
  });

  test.each([
    ["their own repeat", "12".repeat(10), "rrbrrbrrbrrbrrbrrbrr", "rrb"],
    ["none, so all are kept", "12".repeat(6), "rrrbbrbbbbrr", "rrrbbrbbbbrr"],
    ["a balancing thread", "1234123412341", "rrbbbbbrbbrrr", "rrbbbbbrbbrr"],
    ["tabby picks, which stay in step with their sheds", "1324132314241", "rbrbrbrbrbrbr", "rb"],
    ["a last thread that is unlike the first", "12341", "rrrrb", "rrrrb"],
  ])("colors with %s", (_, shafts, dyes, repeat) => {
    const hex = (letters) => [...letters].map((letter) => (letter === "r" ? RED : BLUE));
    const { warp } = structureOf(asDrawnIn(shafts, { colors: hex(dyes) }));
    expect(warp.colors).toEqual(hex(repeat));
  });

  test("the endless cloth agrees with any draft, wherever that is in use", () => {
    const check = (draft) => {
      const { drawdown } = structureOf(draft);
      const lifts = draft.liftplan ?? draft.treadling.map((used) => used.flatMap((at) => draft.tieup[at - 1]));
      const [ends, picks] = [draft.threading, lifts].map((lists) => 1 + lists.findLastIndex(({ length }) => length));
      expect(times(ends, (end) => times(picks, (pick) => crossingAt(drawdown, end, pick)))).toEqual(
        times(ends, (end) => times(picks, (pick) => +N.isWarpUp(draft, end, pick))),
      );
    };
    fc.assert(fc.property(anyDraft, check), { seed: 1, numRuns: 200 });
  });
});

describe("in a recipe", () => {
  test("any draft survives a clone and JSON, and gives finite uniforms", () => {
    const check = (draft) => {
      const cloth = clothOf({ weave: draft });
      const parsed = Material.Parse(JSON.parse(JSON.stringify(cloth.material.serialize())), world.scene, "");
      for (const copy of [cloth.material.clone("clone"), parsed].map(N.getSurface)) {
        expect(copy.recipe).toEqual(cloth.recipe);
        expect(N.toDraft(copy.weave)).toEqual(draft);
        expect(N.isWarpUp(copy.weave, 0, 0)).toBe(draft.risingShed);
      }
      expect(Object.values(weaveInputsOf(cloth).uniforms).flat().every(Number.isFinite)).toBe(true);
    };
    fc.assert(fc.property(anyDraft, check), { seed: 1, numRuns: 30 });
  });

  test("it is compact, and is a copy", () => {
    const draft = asDrawnIn("1234321".repeat(200), { colors: times(1400, (end) => (end % 70 < 30 ? RED : BLUE)) });
    const cloth = clothOf({ weave: draft });
    draft.threading[0][0] = 4;
    expect(cloth.recipe.weave).toEqual({
      ends: 1400,
      picks: 1400,
      threading: "1 2 3 4 3 2 1",
      liftplan: "1 2 3 4 3 2 1",
      warp: { colors: "#ff0000*30 #0000ff*40" },
    });
    expect(() => (cloth.weave.warp.colors = "")).toThrow(TypeError);
  });

  test("a large draft is worked out once, shared by clones, and freed", () => {
    const textures = () => world.scene.textures.filter(({ name }) => /drawdown|figure|orders/.test(name));
    const cloth = clothOf({ weave: randomDraft(1285, 3058, 32) });
    const [weaving, before] = [weaveInputsOf(cloth), textures()];
    expect(JSON.stringify(cloth.recipe).length).toBeLessThan(50_000);
    cloth.set({ roughness: 0.5, cover: 0.7, seed: 2, weave: cloth.weave });
    expect(weaveInputsOf(cloth)).toBe(weaving);
    const clone = cloth.material.clone("clone");
    expect(textures().map(({ uniqueId }) => uniqueId)).toEqual(before.map(({ uniqueId }) => uniqueId));
    for (const material of [clone, cloth.material]) material.dispose();
    expect(textures()).toEqual([]);
  });

  test("a draft's colors and sett hold unless the recipe sets its own", () => {
    const weave = asDrawnIn("1234", { colors: [RED, RED, null, BLUE], spacings: [0.001, 0.003, 0.001, 0.003] });
    const cloth = clothOf({ fabric: "denim", weave });
    expect(cloth.warpOrder).toEqual([[RED, 2], ["#243a5c", 1], [BLUE, 1]]); // prettier-ignore
    expect([cloth.warpPitch, cloth.warpSpacing, cloth.weftPitch]).toEqual([0.002, "drafted", 0.00059]);
    cloth.set({ color: "#00ff00", threadPitch: 0.004 });
    expect([cloth.warpOrder, cloth.warpColor]).toEqual([[], Color3.Green()]);
    expect([cloth.warpPitch, cloth.warpSpacing]).toEqual([0.004, "even"]);
    cloth.set({
      color: undefined,
      threadPitch: undefined,
      weave: asDrawnIn("12", { colors: [BLUE, BLUE], spacing: 9 }),
    });
    expect([cloth.warpOrder, cloth.warpColor, cloth.warpPitch]).toEqual([[], Color3.Blue(), 0.02]);
  });

  test.each([
    [["xx.", "x.."]],
    ["110/100"],
    ["\r\n  # # .\r\n  # . .\r\n"],
    [[[1, 1, 0], [true, false, false]]], // prettier-ignore
  ])("the grid %j has its first row at the top", (weave) => {
    expect(clothOf({ weave }).recipe.weave).toEqual(["xx.", "x.."]);
    const draft = N.toDraft(weave);
    expect([0, 1].map((pick) => times(3, (end) => +N.isWarpUp(draft, end, pick)).join(""))).toEqual(["100", "110"]);
  });

  test.each(N.CLOTH_PARAMETERS.weave.choices)("%s holds together, and is the same cloth as a draft", (name) => {
    const [named, drafted] = [name, N.toDraft(name)].map((weave) => structureOf(weave).drawdown);
    const rows = (weave) => times(16, (pick) => times(16, (end) => crossingAt(weave, end, pick)));
    const lines = [...rows(named), ...times(16, (end) => rows(named).map((row) => row[end]))];
    expect(lines.every((line) => line.includes(0) && line.includes(1))).toBe(true);
    expect(rows(drafted)).toEqual(rows(named));
  });

  test("widths in meters come to whole threads, with a true repeat at any pitch", () => {
    const widths = fc.array(fc.integer({ min: 20, max: 900 }), { minLength: 1, maxLength: 9 });
    const property = fc.property(widths, fc.integer({ min: 2, max: 15 }), (widths, pitch) => {
      const warpOrder = widths.map((width) => [RED, { width: width / 1e4 }]);
      const cloth = clothOf({ warpOrder });
      cloth.threadPitch = pitch / 1e4;
      const errors = cloth.warpOrder.map(([, threads], at) => threads - widths[at] / pitch);
      expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1.001);
      expect(Math.abs(errors.reduce((sum, error) => sum + error))).toBeLessThan(0.501);
      expect(cloth.recipe.warpOrder).toEqual(warpOrder);
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });

  test.each(Object.entries(N.CLOTH_PATTERNS))("the pattern %s is a recipe", (_, pattern) => {
    expect(clothOf(pattern).recipe).toMatchObject(pattern);
  });
});

describe("bad input is refused, and changes nothing", () => {
  const draft = asDrawnIn("12");
  const huge = new Array(2 ** 32 - 1);
  const deep = times(100_000, () => 0).reduce((inner) => [inner], []);
  test.each([
    [/weave is "tweed"; it must be one of plain, .*a draft from parseWif/, { weave: "tweed" }],
    [/weave is "constructor"/, { weave: "constructor" }],
    [/weave is "\[WIF\].*a draft from parseWif/, { weave: "[WIF]\nVersion=1.1" }],
    [/weave is null/, { weave: null }],
    [/weave is an object; it must be one of/, { weave: new Uint8Array(1e8) }],
    [/row 2 of weave is "x"; it must be 2 marks long/, { weave: ["x.", "x"] }],
    [/a mark in row 1 of weave is "\?"/, { weave: ["x?"] }],
    [/weave is \[\]; it must be a grid of 1 to 256 rows/, { weave: [] }],
    [/weave is an array of 4294967295/, { weave: huge }],
    [/row 1 of weave is an array of 4294967295/, { weave: [huge] }],
    [/a mark in row 1 of weave is \[an array\]/, { weave: deep }],
    [/weave.ends is undefined/, { weave: {} }],
    [/weave.ends is 1000000000; it must be a whole number from 1 to 10000/, { weave: { ...draft, ends: 1e9 } }],
    [/weave has no field "__proto__"/, { weave: { ...draft, ...JSON.parse('{"__proto__": {"polluted": 1}}') } }],
    [/weave.warp has no field "constructor"/, { weave: { ...draft, warp: { constructor: 1 } } }],
    [/no liftplan and no treadling/, { weave: { ...draft, liftplan: undefined } }],
    [/weave.tieup is undefined/, { weave: { ...draft, liftplan: undefined, treadling: [[1], [2]] } }],
    [/weave.threading is an array of 4294967295; it must be a list of 2/, { weave: { ...draft, threading: huge } }],
    [/weave.threading\[1\] is an array of 4294967295/, { weave: { ...draft, threading: [[1], huge] } }],
    [/weave.threading\[1\] is \[257\]/, { weave: { ...draft, threading: [[1], [257]] } }],
    [/weave.threading\[0\] is \[an array\]/, { weave: { ...draft, threading: [deep, [1]] } }],
    [/weave.threading is "1\*99999999999"/, { weave: { ...draft, threading: "1*99999999999" } }],
    [/weave.threading is "@3"/, { weave: { ...draft, threading: "@3" } }],
    [/weave.warp.colors\[1\] is "red"/, { weave: { ...draft, warp: { colors: [RED, "red"] } } }],
    [/weave.weft.spacing is NaN/, { weave: { ...draft, weft: { spacing: NaN } } }],
    [/warpOrder is an array of 4294967295/, { warpOrder: huge }],
    [/warpOrder is .* up to 10000 threads/, { warpOrder: [[RED, 1e15]] }],
    [/warpOrder\[0\] is "#ff0000"; it must be a color and a count/, { warpOrder: [RED, 4] }],
    [/weftOrder\[0\]\[0\] is an array of 4294967295/, { weftOrder: [[huge, 1]] }],
    [/weftOrder\[0\]\[0\] is "red"/, { weftOrder: [["red", 1]] }],
    [/weftOrder\[0\]\[1\].width is -1; it must be a number above 0/, { weftOrder: [[RED, { width: -1 }]] }],
    [/length of warpOrder is 20000; it must be up to 10000/, { warpOrder: [[RED, { width: 2 }]], warpPitch: 1e-4 }],
    [/weftOrder\[0\]\[1\] is 0.5/, { weftOrder: [[RED, 0.5]] }],
  ])("%s", (message, bad) => {
    const cloth = clothOf({ weave: "satin" });
    expect(() => cloth.set({ seed: 2, ...bad })).toThrow(message);
    expect(cloth.recipe).toEqual({ version: 1, surface: "cloth", fabric: "linen", weave: "satin" });
    expect({}.polluted).toBeUndefined();
  });
});

describe("textures with one key have the same texels", () => {
  const WHITE = "#ffffff";

  /** Throws if a texture differs from an earlier one with its key. */
  function checkKeys(known, options) {
    const weave = N.CLOTH_PARAMETERS.weave.read(options.weave);
    const chosen = { ...options, weave };
    const { textures } = weaveInputsOf(resolve(N.CLOTH_PARAMETERS, { ...CLOTH.preset(chosen), ...chosen }));
    for (const source of Object.values(textures)) {
      const texture = source.create(world.scene);
      const { width, _bufferView: texels } = texture.getInternalTexture();
      const content = `${width} ${createHash("sha1").update(texels).digest("hex")}`;
      texture.dispose();
      expect([source.key, content]).toEqual([source.key, known.get(source.key) ?? content]);
      known.set(source.key, content);
    }
  }

  test("when a balancing end changes color, and so joins the repeat", () => {
    const drafts = [WHITE, RED].map((last) => asDrawnIn("123456781", { colors: [...times(8, () => WHITE), last] }));
    expect(drafts.map((draft) => structureOf(draft).drawdown.ends)).toEqual([8, 9]);
    const known = new Map();
    for (const weave of drafts) checkKeys(known, { weave });
  });

  test("among drafts and recipes that differ a little", () => {
    const mostly = (usual, other) => fc.array(fc.constantFrom(usual, usual, other), { minLength: 4, maxLength: 4 });
    const yarns = fc.record(
      { colors: mostly(WHITE, RED), spacings: mostly(0.001, 0.002), thicknesses: mostly(0.001, null) },
      { requiredKeys: [] },
    );
    const draft = fc
      .tuple(fc.constantFrom("1231", "1212"), yarns, yarns, fc.boolean())
      .map(([shafts, warp, weft, risingShed]) => ({ ...asDrawnIn(shafts, warp), weft, risingShed }));
    const order = fc.array(fc.tuple(fc.constantFrom(RED, BLUE), fc.constantFrom(1, 2)), { maxLength: 2 });
    const options = fc.record(
      {
        weave: fc.oneof({ arbitrary: draft, weight: 5 }, fc.constantFrom("twill", "x./.x", "x.../..x.")),
        ...{ warpOrder: order, weftOrder: order, color: fc.constant(BLUE), warpSpacing: fc.constant("even") },
      },
      { requiredKeys: ["weave"] },
    );
    const known = new Map();
    fc.assert(
      fc.property(options, (each) => checkKeys(known, each)),
      { seed: 7, numRuns: 300, endOnFailure: true },
    );
  });

  test("and the case of a color's digits does not move the repeat", () => {
    const colors = ["#AABBCC", ...times(3, () => "#aabbcc")];
    expect(structureOf(asDrawnIn("1231", { colors })).drawdown.ends).toBe(3);
  });
});

describe("a name or a grid", () => {
  function expectSameCloth(weave) {
    const draft = N.toDraft(weave);
    const [own, drafted] = [weave, draft].map((each) => structureOf(each).drawdown);
    const read = (valueAt, ends = 2 * own.ends + 1, picks = 2 * own.picks + 1) =>
      times(picks, (pick) => times(ends, (end) => Number(valueAt(end, pick))).join(""));
    const cloth = read((end, pick) => crossingAt(own, end, pick));
    expect(read((end, pick) => crossingAt(drafted, end, pick))).toEqual(cloth);
    const stored = N.CLOTH_PARAMETERS.weave.read(weave);
    expect(read((end, pick) => N.isWarpUp(stored, end, pick))).toEqual(cloth);
    expect(read((end, pick) => N.isWarpUp(draft, end % draft.ends, pick % draft.picks))).toEqual(cloth);
  }

  test.each([...N.CLOTH_PARAMETERS.weave.choices, "../xx", "xx/..", "../x./..", "x.x/.x.", "./.", "x/x"])(
    "%s is the same cloth as its draft, and as isWarpUp says",
    expectSameCloth,
  );

  test("and so is any grid", () => {
    const grids = fc.integer({ min: 1, max: 7 }).chain((ends) => {
      const row = fc.oneof(
        fc.array(fc.boolean(), { minLength: ends, maxLength: ends }),
        fc.boolean().map((mark) => times(ends, () => mark)),
      );
      return fc.array(row, { minLength: 1, maxLength: 7 });
    });
    fc.assert(fc.property(grids, expectSameCloth), { seed: 8, numRuns: 500 });
  });

  test("counts its picks from the bottom row, and takes no place before the first", () => {
    expect([0, 1].map((pick) => N.isWarpUp(["..", "xx"], 0, pick))).toEqual([true, false]);
    expect(() => N.isWarpUp("twill", -1, 0)).toThrow("end is -1; it must be a whole number from 0 up");
    expect(() => N.isWarpUp("twil", 0, 0)).toThrow(/weave is "twil"; it must be one of plain/);
  });
});

describe("a color string", () => {
  const places = {
    "an option": (color) => clothOf({ color }).recipe.color,
    "a color order": (color) => clothOf({ warpOrder: [[color, 2]] }).recipe.warpOrder[0][0],
    "a draft": (color) => clothOf({ weave: asDrawnIn("1", { colors: [color] }) }).recipe.weave.warp.colors,
    wood: (color) => new N.WoodPlugin(world.material(), { stain: color }).recipe.stain,
  };

  test.each(Object.keys(places))("in %s has 3 or 6 digits, with or without #, and is stored in full", (place) => {
    const stored = ["#fff", "1f2f55", "a1B", "#1F2F55", "123"].map(places[place]);
    expect(stored).toEqual(["#ffffff", "#1f2f55", "#aa11BB", "#1F2F55", "#112233"]);
    for (const bad of ["", "#", "#ff", "ffff", "#fffffff", "#ffffff80", "##fff", "#ggg", " fff", "fff\n"]) {
      expect(() => places[place](bad)).toThrow('it must be a "#rrggbb" or "#rgb" string');
    }
  });
});
