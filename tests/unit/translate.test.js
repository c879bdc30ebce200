// That the WGSL draws what the GLSL does is held by tests/render/looks.test.js. These are the rules behind it.
import { glslOf, wgslOf } from "../../tools/shaders/bilingual.js";
import { translate } from "../../tools/shaders/translate.js";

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
