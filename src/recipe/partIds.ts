import { refuse, refuseBecause } from "../basics/errors.js";

const MOST_PARTS = 100_000;

/** A recipe's `parts`, in order and each once. */
export function readParts(parts: unknown, subject: string): number[] | undefined {
  if (parts === undefined) return undefined;
  const isList = Array.isArray(parts) && parts.length > 0 && parts.length <= MOST_PARTS;
  if (isList && [...parts].every((id) => Number.isSafeInteger(id) && id >= 0)) {
    return [...new Set<number>(parts)].sort((a, b) => a - b);
  }
  refuse(`${subject}: parts`, parts, `an array of 1 to ${MOST_PARTS} ids from listParts`);
}

/** A plugin covers its whole material, so it can be told only the parts that it is on already. */
export function checkPartsStay(
  { parts }: { parts?: unknown },
  current: readonly number[] | undefined,
  subject: string,
): void {
  if (parts === undefined || String(readParts(parts, subject)) === String(current)) return;
  refuseBecause(`${subject}: parts`, parts, "only applySurface can choose parts, since it must split the mesh");
}
