// What a TypeScript user writes compiles: every example in the README and the docs, and each color property.
import { resolve } from "node:path";
import ts from "typescript";
import { CLOTH_PARAMETERS, PAPER_PARAMETERS, WOOD_PARAMETERS } from "babylonjs-natural-materials";
import { DOC_PAGES, examplesIn } from "../support/docPages.js";

const OPTIONS = {
  strict: true,
  skipLibCheck: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.NodeNext,
  types: [],
};

/** What tests/render/examples.test.js has in scope, besides Babylon's exports. */
const SCOPE = `import type * as B from "@babylonjs/core";
  declare const scene: B.Scene, engine: B.AbstractEngine, mesh: B.Mesh, material: B.PBRMaterial;
  declare const texture: B.Texture, shadowGenerator: B.ShadowGenerator, panel: HTMLElement;`;

/** The examples of a page, each in a block within the last. */
function sourceOf(page) {
  const examples = examplesIn(page).map((example) =>
    example
      .replace(/^import (".*");$/gm, "await import($1);")
      .replace(/^import (\{[^}]*\}) from (".*");$/gm, "const $1 = await import($2);"),
  );
  return examples.map((example) => `{\n${example}`).join("") + "}".repeat(examples.length);
}

const colorUses = Object.entries({ Wood: WOOD_PARAMETERS, Cloth: CLOTH_PARAMETERS, Paper: PAPER_PARAMETERS }).flatMap(
  ([surface, parameters]) =>
    Object.keys(parameters)
      .filter((name) => parameters[name].kind === "color")
      .map(
        (name) => `{
          const plugin = new N.${surface}Plugin(material);
          for (const color of [] as N.ColorInput[]) plugin.${name} = color;
          plugin.${name} = "#fff";
          plugin.${name} satisfies B.Color3;
          // @ts-expect-error
          plugin.${name} = 1;
        }`,
      ),
);

const SOURCES = {
  ...Object.fromEntries(DOC_PAGES.filter((page) => examplesIn(page).length > 0).map((page) => [page, sourceOf(page)])),
  "color properties": `import * as N from "babylonjs-natural-materials";\n${colorUses.join("\n")}`,
};
const pathOf = (name) => resolve(`${name.replace(/\W/g, "-")}.ts`).replaceAll("\\", "/");

let program;

// An example leaves out its imports from Babylon, so a first pass finds the names that it lacks.
beforeAll(() => {
  const host = ts.createCompilerHost(OPTIONS);
  const read = host.getSourceFile;
  const files = new Map();
  host.getSourceFile = (path, ...rest) => files.get(path) ?? files.set(path, read(path, ...rest)).get(path);
  const compile = (importsOf) => {
    const format = { languageVersion: OPTIONS.target, impliedNodeFormat: ts.ModuleKind.ESNext };
    for (const [name, source] of Object.entries(SOURCES)) {
      const text = `import { ${importsOf(pathOf(name))} } from "@babylonjs/core";\n${SCOPE}\n${source}`;
      files.set(pathOf(name), ts.createSourceFile(pathOf(name), text, format));
    }
    return ts.createProgram(Object.keys(SOURCES).map(pathOf), OPTIONS, host);
  };
  const first = compile(() => "");
  program = compile((path) => [
    ...new Set(errorsIn(first, path).flatMap((error) => /^Cannot find name '(\w+)'/.exec(error)?.[1] ?? [])),
  ]);
});

function errorsIn(compiled, path) {
  const file = compiled.getSourceFile(path);
  return [...compiled.getSyntacticDiagnostics(file), ...compiled.getSemanticDiagnostics(file)].map(
    ({ messageText, start }) => {
      const line = file.text.split("\n")[file.getLineAndCharacterOfPosition(start).line];
      return `${ts.flattenDiagnosticMessageText(messageText, " ")} In: ${line}`;
    },
  );
}

test.each(Object.keys(SOURCES))("%s: no error under strict tsc", (name) => {
  expect(errorsIn(program, pathOf(name))).toEqual([]);
});
