import { Tools } from "@babylonjs/core/Misc/tools.js";
import { say } from "../status.js";

export function sizeInWords(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function save(blob: Blob, name: string): void {
  Tools.Download(blob, name);
  say(`Saved ${name}, ${sizeInWords(blob.size)}.`);
}
