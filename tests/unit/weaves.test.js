import { Material } from "@babylonjs/core/Materials/material.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import fc from "fast-check";
import { crossingAt } from "../../dist/cloth/weave/drawdown.js";
import { structureFor } from "../../dist/cloth/weave/weave.js";
import { weavingOf } from "../../dist/cloth/weave/weaving.js";
import * as N from "../../dist/index.js";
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
      expect(Object.values(weavingOf(cloth).uniforms).flat().every(Number.isFinite)).toBe(true);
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
    const [weaving, before] = [weavingOf(cloth), textures()];
    expect(JSON.stringify(cloth.recipe).length).toBeLessThan(50_000);
    cloth.set({ roughness: 0.5, cover: 0.7, seed: 2, weave: cloth.weave });
    expect(weavingOf(cloth)).toBe(weaving);
    const clone = cloth.material.clone("clone");
    expect(textures().map(({ uniqueId }) => uniqueId)).toEqual(before.map(({ uniqueId }) => uniqueId));
    for (const material of [clone, cloth.material]) material.dispose();
    expect(textures()).toEqual([]);
  });

  test("a draft's colors and sett hold unless the recipe sets its own", () => {
    const weave = asDrawnIn("1234", { colors: [RED, RED, null, BLUE], spacings: [0.001, 0.003, 0.001, 0.003] });
    const cloth = clothOf({ fabric: "denim", weave });
    expect(cloth.warpOrder).toEqual([[RED, 2], ["#243d62", 1], [BLUE, 1]]); // prettier-ignore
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
    [/weftOrder\[0\]\[1\] is 0.5/, { weftOrder: [[RED, 0.5]] }],
  ])("%s", (message, bad) => {
    const cloth = clothOf({ weave: "satin" });
    expect(() => cloth.set({ seed: 2, ...bad })).toThrow(message);
    expect(cloth.recipe).toEqual({ version: 1, surface: "cloth", fabric: "linen", weave: "satin" });
    expect({}.polluted).toBeUndefined();
  });
});
