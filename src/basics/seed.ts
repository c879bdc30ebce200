const FNV_BASIS = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** Seeds are whole numbers below this, which a float carries exactly from the vertices to the pixels. */
const SEED_RANGE = 2 ** 16;

/** A seed that depends on nothing but the text, so it is the same on every load. */
export function hashText(text: string): number {
  let hash = FNV_BASIS;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), FNV_PRIME);
  return (hash ^ (hash >>> 16)) & (SEED_RANGE - 1);
}

/** Numbers from 0 to 1 that are the same for the same seed. */
export function seededRandom(seed: number): () => number {
  let count = Math.imul(seed, FNV_PRIME);
  return () => {
    count = (count + 0x9e3779b9) | 0;
    const mixed = Math.imul(count ^ (count >>> 16), 0x21f0aaad);
    const remixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((remixed ^ (remixed >>> 15)) >>> 0) / 2 ** 32;
  };
}
