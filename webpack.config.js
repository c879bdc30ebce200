import { fileURLToPath } from "node:url";
import HtmlWebpackPlugin from "html-webpack-plugin";
import MinimizerPlugin from "minimizer-webpack-plugin";
import { generateShaders, shaderFiles } from "./tools/shaders/generate.js";
import { generateCarriedCode } from "./tools/snippets/generate.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Builds the shaders and the code that snippets carry before each compilation, and has the dev server watch their sources. */
function shaders(compiler) {
  let failure;
  compiler.hooks.beforeCompile.tap("shaders", () => {
    try {
      failure = undefined;
      generateShaders();
      generateCarriedCode();
    } catch (error) {
      failure = error;
    }
  });
  compiler.hooks.thisCompilation.tap("shaders", (compilation) => {
    compilation.fileDependencies.addAll(shaderFiles());
    if (failure) compilation.errors.push(failure);
  });
}

const scriptTag = {
  name: "script-tag",
  mode: "production",
  entry: here("dist/index.js"),
  externals: ({ request }, done) => done(null, request.startsWith("@babylonjs/") ? "var BABYLON" : undefined),
  output: {
    path: here("dist"),
    filename: "natural-materials.min.js",
    library: { name: "NaturalMaterials", type: "window" },
  },
  performance: false,
  stats: "errors-warnings",
};

const playground = {
  name: "playground",
  mode: "production",
  entry: { main: here("playground/main.ts"), benchmark: here("playground/benchmark/main.ts") },
  devtool: false,
  output: { path: here("site"), filename: "[name].[contenthash:8].js", clean: true },
  resolve: {
    alias: {
      "babylonjs-natural-materials/gltf": here("src/gltf/index.ts"),
      "babylonjs-natural-materials/swatch": here("src/swatch/index.ts"),
      "babylonjs-natural-materials": here("src/index.ts"),
    },
    extensionAlias: { ".js": [".js", ".ts"] },
  },
  module: {
    rules: [
      // The package says that it has no side effects, which is true of the library only.
      { include: here("playground"), sideEffects: true },
      {
        test: /\.ts$/,
        loader: "ts-loader",
        options: { transpileOnly: true, configFile: here("playground/tsconfig.json") },
      },
    ],
  },
  optimization: {
    // Terser would take most of a minute over Babylon.
    minimizer: [new MinimizerPlugin({ minify: MinimizerPlugin.esbuildMinify })],
    // The two pages share most of Babylon.
    splitChunks: { chunks: "all" },
  },
  experiments: { css: true },
  plugins: [
    shaders,
    new HtmlWebpackPlugin({ template: here("playground/index.html"), chunks: ["main"] }),
    new HtmlWebpackPlugin({
      template: here("playground/benchmark/index.html"),
      filename: "benchmark.html",
      chunks: ["benchmark"],
    }),
  ],
  devServer: { host: "localhost", static: false, hot: false },
  performance: false,
  stats: "errors-warnings",
};

export default [scriptTag, playground];
