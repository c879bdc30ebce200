// The buffers and the pictures that a .gltf names.

const plain = (name: string): string => name.normalize().toLowerCase();

/** The last part of a path, which some programs write with backslashes and some do not escape. */
export function fileNameIn(uri: string): string {
  const name = new URLSearchParams(`name=${uri.replace(/[+&]/g, encodeURIComponent)}`).get("name") ?? "";
  return name.split(/[/\\:]/).pop() ?? "";
}

export function fileFor(uri: string, files: readonly File[]): File | undefined {
  return files.find(({ name }) => plain(name) === plain(fileNameIn(uri)));
}

const GLB_JSON_AT = 20;

async function jsonOf(model: File): Promise<string> {
  if (!/\.glb$/i.test(model.name)) return model.text();
  const length = new DataView(await model.slice(0, GLB_JSON_AT).arrayBuffer()).getUint32(12, true);
  return model.slice(GLB_JSON_AT, GLB_JSON_AT + length).text();
}

/** The addresses of a model's other files. A damaged one has none, and the loader says what is wrong. */
export async function urisIn(model: File): Promise<string[]> {
  try {
    const { buffers = [], images = [] } = JSON.parse(await jsonOf(model)) as Record<string, { uri?: string }[]>;
    return [...buffers, ...images].flatMap(({ uri }) => (uri && !uri.startsWith("data:") ? uri : []));
  } catch {
    return [];
  }
}

export async function companionsOf(model: File, files: readonly File[]): Promise<File[]> {
  return [...new Set((await urisIn(model)).flatMap((uri) => fileFor(uri, files) ?? []))];
}
