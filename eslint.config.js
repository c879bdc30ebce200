import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const BELOW_SURFACES = ["basics", "fit", "recipe", "babylon", "gpu", "geometry", "surface", "plugin", "materials"];
const FOR_A_SURFACE = [...BELOW_SURFACES, "objects"];
const BELOW_APPLY = [...FOR_A_SURFACE, "drafts", "wood", "cloth", "paper"];

/** What each folder of src may import, besides itself. Imports point one way, and the surfaces never meet. */
const LAYERS = {
  basics: [],
  fit: ["basics"],
  recipe: ["basics"],
  drafts: ["basics", "recipe"],
  babylon: ["basics"],
  gpu: ["basics", "babylon"],
  geometry: ["basics", "fit", "babylon"],
  surface: ["basics", "fit", "recipe", "gpu", "geometry"],
  plugin: ["basics", "fit", "recipe", "babylon", "gpu", "geometry", "surface"],
  materials: ["basics", "babylon", "plugin"],
  objects: BELOW_SURFACES,
  wood: FOR_A_SURFACE,
  cloth: [...FOR_A_SURFACE, "drafts"],
  paper: FOR_A_SURFACE,
  apply: BELOW_APPLY,
  // It reaches the surfaces through their definitions alone.
  gltf: [...FOR_A_SURFACE, "apply"],
  swatch: [...BELOW_APPLY, "apply"],
};

const PRIVATE_MEMBERS = [
  "MemberExpression[property.name=/^_/]",
  ":matches(Property, PropertyDefinition, MethodDefinition, TSPropertySignature, TSMethodSignature)[key.name=/^_/]",
  "Literal[value=/^_[a-z]/]",
  "TemplateElement[value.raw=/^_/]",
  // TypeScript lets a name in brackets reach any private member, our own included.
  "MemberExpression[computed=true] > Literal.property[raw=/^[\"']/]",
].map((selector) => ({ selector, message: "Babylon's private members belong in an internals.ts." }));

const layerRules = Object.entries(LAYERS).map(([folder, allowed]) => {
  const barred = Object.keys(LAYERS).filter((other) => other !== folder && !allowed.includes(other));
  const patterns = [
    { regex: `^(\\.\\./)+(${[...barred, "index"].join("|")})[/.]`, message: "This import points the wrong way." },
    { regex: "^@gltf-transform/", allowTypeImports: true, message: "Its code comes from tools/embed.js." },
    {
      regex: `^@babylonjs/(?!(${folder === "gltf" ? "core|loaders|serializers" : "core"})/)`,
      message: "Import single files of @babylonjs/core; only src/gltf may use the loaders and serializers.",
    },
  ];
  return { files: [`src/${folder}/**`], rules: { "no-restricted-imports": ["error", { patterns }] } };
});

export default [
  { ignores: ["dist", "site", ".cache", "docs/snippets", "**/*.generated.ts"] },
  js.configs.recommended,
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["**/*.ts"] })),
  {
    files: ["**/*.ts"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  {
    // A plugin's properties come from its parameter table, and an interface of the same name gives them their types.
    files: ["src/*/*Plugin.ts"],
    rules: {
      "@typescript-eslint/no-empty-object-type": "off",
      "@typescript-eslint/no-unsafe-declaration-merging": "off",
    },
  },
  ...layerRules,
  {
    files: ["src/**"],
    ignores: ["src/babylon/internals.ts", "src/gltf/internals.ts"],
    rules: { "no-restricted-syntax": ["error", ...PRIVATE_MEMBERS] },
  },
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  {
    // Tests and tools hold functions that run in a page.
    files: ["tests/**", "tools/**", "bench/**"],
    languageOptions: {
      globals: {
        ...globals.jest,
        ...globals.browser,
        B: "readonly",
        N: "readonly",
        G: "readonly",
        S: "readonly",
        X: "readonly",
        examples: "readonly",
        faults: "readonly",
        measure: "readonly",
        color: "readonly",
        likeness: "readonly",
        mixes: "readonly",
        stripes: "readonly",
        swatches: "readonly",
        usdz: "readonly",
      },
    },
  },
];
