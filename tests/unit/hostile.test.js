import { Material } from "@babylonjs/core/Materials/material.js";
import * as N from "../../dist/index.js";
import { useNullScene } from "../support/nullScene.js";

const world = useNullScene();
const SURFACES = [
  ["wood", N.WoodPlugin, N.WOOD_PARAMETERS],
  ["cloth", N.ClothPlugin, N.CLOTH_PARAMETERS],
  ["paper", N.PaperPlugin, N.PAPER_PARAMETERS],
];

/** A billion items, or a nesting without end, that fails the test once more than a little of it has been read. */
function endless(target) {
  let reads = 0;
  const count = () => expect(++reads).toBeLessThan(200);
  const value = new Proxy(target, {
    has: () => (count(), true),
    get: (_, key) => (count(), key in target ? (key === "length" ? 1e9 : target[key]) : value),
  });
  return value;
}

const nested = (wrap) => Array.from({ length: 100_000 }).reduce(wrap, 0);
const HOSTILE = [
  () => endless([]),
  () => new Array(2 ** 32 - 1),
  () => "#".repeat(1e7),
  () => JSON.parse('{"__proto__": {"polluted": 1}, "constructor": {"prototype": {"polluted": 1}}}'),
  ...[nested((inner) => [inner]), nested((inner) => ({ r: inner, g: inner, b: inner }))].map((value) => () => value),
];

function expectRefusal(attempt, subject) {
  let message = "nothing was thrown";
  try {
    attempt();
  } catch (error) {
    ({ message } = error);
  }
  expect(message).toMatch(subject);
  expect(message.length).toBeLessThan(1000);
  expect(message).not.toMatch(/call stack|expect\(/);
}

afterEach(() => expect([{}.polluted, [].polluted]).toEqual([undefined, undefined]));

describe.each(SURFACES)("%s", (surface, Plugin, table) => {
  test("refuses a hostile value for every option by name, without reading it through", () => {
    const plugin = new Plugin(world.material());
    const { recipe } = plugin;
    for (const key of [...Object.keys(table), "version", "surface", "parts", "quality"]) {
      for (const make of HOSTILE) expectRefusal(() => plugin.set({ [key]: make() }), key);
    }
    expect(plugin.recipe).toEqual(recipe);
  });

  test.each(["__proto__", "constructor", "prototype", "toString"])("refuses the key %s", (key) => {
    const recipe = JSON.parse(`{"surface": "${surface}", "${key}": {"polluted": 1}}`);
    expectRefusal(() => new Plugin(world.material(), recipe), `no option "${key}"`);
    expectRefusal(() => N.applySurface(world.box("box", world.material()), recipe), `no option "${key}"`);
  });

  test("refuses a hostile serialized material", () => {
    const stored = JSON.parse(JSON.stringify(new Plugin(world.material()).material.serialize()));
    const parseWith = (changes) => () => {
      const plugins = { [Plugin.name]: { ...stored.plugins[Plugin.name], ...changes } };
      Material.Parse({ ...stored, plugins }, world.scene, "");
    };
    for (const make of HOSTILE) {
      expectRefusal(parseWith({ recipe: make() }), /recipe|no option/);
      expectRefusal(parseWith({ tailoring: { metersPerUv: make() } }), "tailoring");
      expectRefusal(parseWith({ tailoring: make() }), "tailoring");
      expectRefusal(parseWith({ pictures: make() }), "pictures");
    }
  });
});

test("a buffer is not taken for an object of a hundred million options", () => {
  const buffer = new Uint8Array(1e8);
  expectRefusal(() => new N.WoodPlugin(world.material(), buffer), "the recipe is");
  expectRefusal(() => N.createBoard("board", buffer, world.scene), "the recipe is");
});
