/** A kind of file that a scene may open. */
export interface FileKind {
  /** With its article. */
  readonly noun: string;
  /** For a file input. */
  readonly accept: string;
  /** The scene that opens it when the one on show does not. */
  readonly home: string;
  readonly names: RegExp;
}

export const MODEL: FileKind = {
  noun: "a model (.glb, or .gltf with its files)",
  accept: ".glb,.gltf,.bin",
  home: "model",
  names: /\.gl(b|tf)$/i,
};
export const RECIPES: FileKind = { noun: "recipes (.json)", accept: ".json", home: "model", names: /\.json$/i };
export const DRAFT: FileKind = { noun: "a draft (.wif)", accept: ".wif", home: "loom", names: /\.wif(\.txt)?$/i };
export const LIGHT: FileKind = {
  noun: "a light (.hdr, .env)",
  accept: ".hdr,.env",
  home: "model",
  names: /\.(hdr|env)$/i,
};
export const PICTURE: FileKind = {
  noun: "a picture (PNG, JPEG, WebP, SVG)",
  accept: "image/*",
  home: "sheet",
  names: /\.(png|jpe?g|jfif|webp|avif|gif|bmp|svg)$/i,
};

/** In the order that files are opened, since each may build on those before it. */
export const KINDS = [MODEL, RECIPES, DRAFT, PICTURE, LIGHT];

export const kindOf = ({ name }: File): FileKind | undefined => KINDS.find(({ names }) => names.test(name));

export function checkSize({ size }: File, megabytes: number): void {
  if (size > megabytes * 2 ** 20)
    throw new RangeError(`it has ${(size / 2 ** 20).toFixed(1)} MB; the limit is ${megabytes} MB.`);
}
