import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

/** What each folder of src may import, besides itself. Imports point one way, and the surfaces never meet. */
const LAYERS = {
  fit: [],
  surface: ["fit"],
  wood: ["surface", "fit"],
  cloth: ["surface", "fit"],
  paper: ["surface", "fit"],
  apply: ["wood", "cloth", "paper", "surface", "fit"],
  gltf: ["apply", "wood", "cloth", "paper", "surface", "fit"],
};

const layerRules = Object.entries(LAYERS).map(([folder, allowed]) => {
  const barred = Object.keys(LAYERS).filter((other) => other !== folder && !allowed.includes(other));
  const patterns = [
    { regex: `^(\\.\\./)+(${[...barred, "index"].join("|")})[/.]`, message: "This import points the wrong way." },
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
        X: "readonly",
        examples: "readonly",
        faults: "readonly",
        measure: "readonly",
        mixes: "readonly",
        WITH_LOADERS: "readonly",
      },
    },
  },
];
