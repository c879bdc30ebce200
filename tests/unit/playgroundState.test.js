// The parts of the playground that need no browser.
import { build } from "esbuild";
import fc from "fast-check";

const FILES = ["state/link", "state/references", "state/work", "scenes/sheet/lines"];
let playground;
beforeAll(async () => {
  const contents = FILES.map((file) => `export * from "./playground/${file}.ts";`).join("\n");
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: "." },
    bundle: true,
    format: "cjs",
    write: false,
  });
  const module = {};
  new Function("module", outputFiles[0].text)(module);
  playground = module.exports;
});

const check = (...args) => fc.assert(fc.asyncProperty(...args), { seed: 9, numRuns: 60 });
const anyText = fc.string({ unit: "grapheme", maxLength: 40 });
const anyState = fc.dictionary(
  fc.constantFrom("text", "hide", "wood.species", "cloth.weave"),
  fc.oneof(
    anyText,
    anyText.map((text) => text.padEnd(5000, "x")),
  ),
  { minKeys: 1, noNullPrototype: true },
);
const read = (state, work, hasFile) =>
  playground.stateIn(new URLSearchParams(playground.queryFor("loom", "webgpu", state)), work, async () => hasFile);

test("a short link brings any state back, and in another browser names just what it lacks", () =>
  check(anyState, async (state) => {
    const { Work, queryFor, leftOutOf } = playground;
    expect(queryFor("loom", null, state).length).toBeLessThan(5000);
    expect(await read(state, new Work({}, [state]), true)).toEqual({ state, missing: [], lacking: [] });
    expect((await read(state, new Work(), true)).lacking).toEqual(leftOutOf(state));
  }));

test("a file of any name is found in a state, and recipes do without one that is missing", () =>
  check(anyText.filter(Boolean), async (name) => {
    const { Work, referenceTo } = playground;
    const print = referenceTo("a1", name);
    const state = { model: `${print} ${print}`, recipes: JSON.stringify({ print, fabric: "silk" }) };
    expect(await read(state, new Work(), false)).toMatchObject({
      state: { recipes: '{"print":null,"fabric":"silk"}' },
      lacking: [name],
    });
  }));

test("every step can be undone and redone", () =>
  check(fc.uniqueArray(anyText, { maxLength: 12 }), async (texts) => {
    const states = [{}, ...texts.map((text) => ({ text }))];
    let work = states.reduce((before, state) => before.after(state), new playground.Work());
    const presentsBy = (step) => states.map(() => [work.present, (work = work[step]())][0]);
    expect(presentsBy("undone")).toEqual(states.toReversed());
    expect(presentsBy("redone")).toEqual(states);
  }));

test("a drag is one step until it pauses, and looking about is none", () => {
  const dragged = [0, 100, 200, 900, 1000].reduce(
    (work, time) => work.after({ knots: `${time}` }, { name: "knots", time }),
    new playground.Work(),
  );
  expect(dragged.after({ knots: "1000", view: "knot" }).undone().present).toEqual({ knots: "200", view: "knot" });
  expect(dragged.past).toHaveLength(2);
});

test("wrapped lines fit, and lose nothing but the spaces at their ends", () =>
  check(
    fc.string({ unit: fc.constantFrom(..."ab ,猫は。「」"), maxLength: 200 }),
    fc.integer({ min: 1, max: 30 }),
    async (text, width) => {
      const lines = playground.wrap(text, ({ length }) => length <= width);
      expect(lines.filter(({ length }) => length > width)).toEqual([]);
      expect(lines.join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
    },
  ));
