// That the WGSL draws what the GLSL does is held by tests/render/looks.test.js. These are the rules behind it.
import { readdirSync } from "node:fs";
import fc from "fast-check";
import { cornerProgram, mapProgram } from "../../dist/gltf/bake/bakeShader.js";
import { sourceOfStage } from "../../dist/gpu/baker.js";
import { CLOTH } from "../../dist/cloth/cloth.js";
import { PAPER } from "../../dist/paper/paper.js";
import { WOOD } from "../../dist/wood/wood.js";
import { glslOf, wgslOf } from "../../tools/shaders/bilingual.js";
import { translate } from "../../tools/shaders/translate.js";
import { validate } from "../../tools/shaders/validate.js";
import { runGlsl } from "../support/runGlsl.js";

const BINDINGS = { slots: ["nmSlot"], samplers: ["nmMap"] };
const GLOBALS = "float nmF; vec3 nmV; uvec2 nmU; bool nmB; mat2 nmM;";

function bodyOf(statements, library = "") {
  const code = translate(`${GLOBALS} ${library} void nmMain() { ${statements} }`, BINDINGS);
  const [glsl, wgsl] = [glslOf(code), wgslOf(code)].map((text) => /nmMain\(\)\{(.*)\}$/.exec(text)[1]);
  return { glsl, wgsl, code };
}

test.each([
  ["nmF = 1.0 - (nmF - 0.50) / (2.0 * -nmF) - -nmF;", "nmF=1.-(nmF-.5)/(2.*-nmF)- -nmF;", null],
  [
    "nmV = clamp(nmV, 0.0, nmSlot.x);",
    "nmV=clamp(nmV,0.,nmSlot.x);",
    "nmV=clamp(nmV,vec3f(0.),vec3f(uniforms.nmSlot.x));",
  ],
  ["nmV = vec3(nmU, 1);", "nmV=vec3(nmU,1);", "nmV=vec3f(vec2f(nmU),f32(1));"],
  ["nmU = nmU >> 2 & 1u;", "nmU=(nmU>>2)&1u;", "nmU=(nmU>>vec2u(2))&vec2u(1u);"],
  ["nmB = nmB || nmB && nmV == nmV;", "nmB=nmB||(nmB&&nmV==nmV);", "nmB=nmB||(nmB&&all(nmV==nmV));"],
  ["nmF = nmF < 0.0 ? 1.0 : 2.0;", "nmF=nmF<0.?1.:2.;", "nmF=select(2.,1.,(nmF<0.));"],
  ["nmF = mod(nmF + 1.0, 2.0);", "nmF=mod(nmF+1.,2.);", "nmF=((nmF+1.)-2.*floor((nmF+1.)/2.));"],
  ["nmV.zx *= nmM;", "nmV.zx*=nmM;", "{let _0=nmV.zx*nmM;nmV.z=_0[0];nmV.x=_0[1];};"],
  [
    "nmF = texture(nmMap, nmV.xy, -0.5).x;",
    "nmF=texture(nmMap,nmV.xy,-.5).x;",
    "nmF=textureSampleBias(nmMap,nmMapSampler,nmV.xy,-.5).x;",
  ],
  ["nmF = 1.0 / dFdy(nmF);", "nmF=1./dFdy(nmF);", "nmF=1./(dpdy(nmF));"],
  [
    "nmF += nmB ? textureLod(nmMap, nmV.xy, 0.0).x : 0.0;",
    "float a;if(nmB){a=textureLod(nmMap,nmV.xy,0.).x;}else{a=0.;}nmF+=a;",
    "var a:f32;if(nmB){a=textureSampleLevel(nmMap,nmMapSampler,nmV.xy,0.).x;}else{a=0.;}nmF+=a;",
  ],
])("%s", (source, glsl, wgsl) => {
  expect(bodyOf(source)).toMatchObject({ glsl, wgsl: wgsl ?? glsl });
});

test("an inout parameter is a pointer, and one that is changed is a copy", () => {
  const library = "void add(inout float sum, float part) { part *= 2.0; sum += part; }";
  const { wgsl, code } = bodyOf("float total = 1.0; add(total, total);", library);
  expect(wgsl).toBe("var a=1.;_f(&a,a);");
  expect(wgslOf(code)).toContain("fn _f(a:ptr<function,f32>,b_:f32){var b=b_;b*=2.;(*a)+=b;}");
});

test("constants are put in place, and what the interface does not reach is dropped", () => {
  const { glsl, code } = bodyOf("nmF = HALF;", "const float HALF = 0.5; float unused() { return 123.0; }");
  expect(glsl).toBe("nmF=.5;");
  expect(code).not.toMatch(/123|const/);
});

test.each(["float many[2];", "nmF = nmV.x = 1.0;", "nmB = isnan(nmF);", "nmM = mat2(1.0);", "nmF = nmF * 2;"])(
  "%s is refused",
  (source) => expect(() => bodyOf(source)).toThrow("cannot be translated to WGSL"),
);

test.each([
  "float a = 1;",
  "vec2 a = ivec2(1, 2);",
  "uint a = 1;",
  "nmF = pow(nmF, 2);",
  // These are what ES 3.10 adds to 3.00.
  "nmF = ldexp(nmF, 2);",
  "nmF = float(bitCount(3));",
  "nmF = float(packUnorm4x8(vec4(nmF)));",
  "nmF = float(mix(1, 2, nmB));",
])("%s is not GLSL ES 3.00, and stops the build", (statement) => {
  const build = (body) => {
    const source = `float nmF; bool nmB; void nmMain() { ${body} }`;
    validate(source, BINDINGS);
    translate(source, BINDINGS);
  };
  expect(() => build("float a = 1.0; nmF = pow(a, 2.0);")).not.toThrow();
  expect(() => build(statement)).toThrow(/ERROR: 0:1|cannot be translated/);
});

test("no GLSL that is shipped, or that the bake writes, has a struct", async () => {
  const files = readdirSync("dist", { recursive: true }).filter((path) =>
    /(vertex|fragment|field)\.generated\.js$/.test(path),
  );
  const shaders = await Promise.all(files.map(async (path) => (await import(`../../dist/${path}`)).shader.glsl));
  const bakes = [
    ...[WOOD, CLOTH, PAPER].map((program) =>
      mapProgram({ program, appearance: program.fragment, shape: {}, cutout: { channel: "black" } }),
    ),
    cornerProgram(CLOTH),
  ].flatMap((program) => ["vertex", "fragment"].map((stage) => sourceOfStage(program, stage, false)));
  expect(shaders.length).toBeGreaterThan(9);
  for (const code of [...shaders, ...bakes]) expect(code).not.toMatch(/\bstruct\b/);
});

describe("structs are flattened", () => {
  // `tick` and `noted` leave a trace of the order in which they ran.
  const LIBRARY = `
    struct Pair { float x; float y; };
    struct Nest { Pair pair; float z; };
    float nmOut = 0.0; float nmTrace = 0.0;
    const Pair UNIT = Pair(1.0, 2.0);
    Pair held = Pair(3.0, 4.0);
    float tick(float digit) { nmTrace = 3.0 * nmTrace + digit; return nmTrace; }
    Pair made(float x) { return Pair(x, x + 1.0); }
    Pair noted(float x) { return Pair(tick(x), 2.0); }
    Pair later(Pair other);
    Pair swapped(Pair pair) { pair = Pair(pair.y, pair.x); return pair; }
    Pair later(Pair pair) { if (pair.x > 5.0) return UNIT; return swapped(pair); }
    Nest nested(Pair pair, float z) { return Nest(pair, z); }
    float first(Pair pair) { return pair.x; }
    float sum(Pair a, Pair b) { return a.x + 2.0 * a.y + 3.0 * b.x + 5.0 * b.y; }
    float grown(inout Pair pair) { pair.x += pair.y; return pair.x; }
    void fill(out Nest nest) { nest = nested(made(7.0), 9.0); }
    float heldX() { return held.x; }
    Pair replaced() { Pair old = held; held = made(old.y); return old; }`;

  function expectSameOutcome(statements) {
    const source = `${LIBRARY} void nmMain() {
      Pair p = Pair(1.0, 2.0), q = Pair(5.0, 3.0); Nest n = Nest(q, 4.0);
      ${statements}
      nmOut += 7.0 * sum(p, q) + 11.0 * sum(n.pair, held) + n.z;
    }`;
    const glsl = glslOf(translate(source, BINDINGS));
    expect(glsl).not.toContain("struct");
    validate(glsl, BINDINGS);
    const expected = runGlsl(source);
    expect(expected.nmOut).not.toBeNaN();
    expect(runGlsl(glsl)).toEqual(expected);
  }

  test.each([
    "Pair copy = p; p.x = 9.0; q = copy;",
    "p = Pair(p.y, p.x); n = Nest(Pair(n.z, n.pair.x), n.pair.y);",
    "held = Pair(8.0, heldX());",
    "nmOut = sum(made(1.0), made(4.0));",
    "nmOut = sum(held, replaced());",
    "tick(1.0); nmTrace += noted(1.0).x;",
    "nmOut = p.x - (p != held ? grown(p) : p.x);",
    "nmOut = grown(n.pair) + grown(p); fill(n);",
    "nmOut = sum(p, Pair(grown(p), p.x));",
    "nmOut = tick(1.0) + noted(2.0).x * tick(3.0);",
    "nmOut = first(Pair(1.0, tick(2.0))) + Pair(tick(1.0), 3.0).y; noted(2.0);",
    "p = p.x > 2.0 ? noted(1.0) : q.x > 2.0 ? noted(2.0) : UNIT;",
    "nmOut = p.x > 2.0 ? noted(1.0).x : 5.0;",
    "if (p.x > 2.0 && noted(1.0).x > 0.0 || noted(2.0).y > 0.0) q = later(p); else if (noted(3.0) == p) q = p;",
    "if (p == UNIT && n != Nest(q, 5.0)) nmOut = 1.0;",
    "while (noted(1.0).x < 30.0) { if (nmTrace < 3.0) continue; p.x += 1.0; }",
    "for (Pair i = made(0.0); i.x < 3.0; i.x++) { Pair before = q; q = swapped(i); p.y += before.x; }",
    "{ Pair p = swapped(p); float q = p.x; nmOut = q; }",
  ])("%s", expectSameOutcome);

  test("in any mix", () => {
    const call = (name, ...args) => fc.tuple(...args).map((values) => `${name}(${values.join(", ")})`);
    const joined = (...parts) =>
      fc
        .tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part)))
        .map((all) => all.join(""));
    const { statement } = fc.letrec((tie) => {
      const [number, pair, truth] = ["number", "pair", "truth"].map(tie);
      const either = (...options) => fc.oneof({ maxDepth: 3, depthIdentifier: "expression" }, ...options);
      return {
        number: either(
          fc.constantFrom("1.0", "p.x", "n.pair.y", "heldX()", "grown(p)", "tick(2.0)"),
          joined(pair, fc.constantFrom(".x", ".y")),
          joined("(", number, " - ", number, ")"),
          joined("(", truth, " ? ", number, " : ", pair, ".x)"),
          call("sum", pair, pair),
          call("first", pair),
        ),
        pair: either(
          fc.constantFrom("p", "q", "n.pair", "held", "UNIT", "replaced()"),
          ...[call("Pair", number, number), call("made", number), call("noted", number), call("later", pair)],
          joined(call("nested", pair, number), ".pair"),
          joined("(", truth, " ? ", pair, " : ", pair, ")"),
        ),
        truth: either(
          fc.constantFrom("p.x > q.y", "p.x < q.y"),
          joined(pair, " != ", pair),
          joined("(", truth, fc.constantFrom(" && ", " || "), pair, ".x > 2.0)"),
        ),
        statement: fc.oneof(
          joined(fc.constantFrom("p", "n.pair", "held"), " = ", pair, ";"),
          joined("nmOut = ", number, ";"),
          joined("for (int i = 0; i < 2; i++) { Pair own = ", pair, "; q = ", pair, "; nmOut += sum(own, q); }"),
        ),
      };
    });
    const property = fc.property(fc.array(statement, { maxLength: 3 }), (all) => expectSameOutcome(all.join("\n")));
    fc.assert(property, { seed: 6, numRuns: 100 });
  });

  test("a function takes only the leaves that it reads, and points only to those that it writes", () => {
    const library = "struct Three { float a; float b; float c; }; void add(inout Three t) { t.a += t.b; }";
    const { code } = bodyOf("Three t = Three(nmF, 2.0, 3.0); add(t); nmF = t.a;", library);
    expect(wgslOf(code)).toMatch(/\(a:ptr<function,f32>,b:f32\)\{\(\*a\)\+=b;\}/);
    expect(code).not.toContain("3.");
  });

  test.each([
    ["Pair nmPair;", "", /In nmPair: A struct in the interface to the glue cannot be flattened/],
    [
      "",
      "for (Pair i = UNIT; i.x < 3.0; i = made(i.y)) nmF += 1.0;",
      /In nmMain: A loop's step .* cannot be flattened/,
    ],
    ["", "nmV[int(nmTrace)] = noted(1.0).x;", /An assignment to an element.* cannot be flattened/],
    [
      "void add(inout Pair p, float x) { p.x += x; }",
      "Pair p = UNIT; add(p, grown(p));",
      /out arguments.* cannot be flattened/,
    ],
  ])("what cannot be stops the build: %s%s", (library, statements, message) => {
    expect(() => bodyOf(statements, LIBRARY + library)).toThrow(message);
  });
});
