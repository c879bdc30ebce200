import type { Material } from "@babylonjs/core/Materials/material.js";
import { describe } from "../basics/errors.js";

const MOST_LISTED = 40;

/** Whether a name fits a pattern in which `*` stands for any text. */
function fits(name: string, pattern: string): boolean {
  const [head, ...others] = pattern.split("*");
  const tail = others.pop();
  if (tail === undefined || !name.startsWith(head)) return false;
  let at = head.length;
  for (const other of others) {
    const found = name.indexOf(other, at);
    if (found < 0) return false;
    at = found + other.length;
  }
  return name.length - tail.length >= at && name.endsWith(tail);
}

/** The materials that each key takes. A material goes to its exact name, or else to the last pattern that it fits. */
export function matchNames(materials: readonly Material[], keys: readonly string[], subject: string): Material[][] {
  const names = [...new Set(materials.map(({ name }) => name ?? ""))];
  const [nameSet, keySet] = [new Set(names), new Set(keys)];
  const unmatched = keys.find((key) => !nameSet.has(key) && !names.some((name) => fits(name, key)));
  if (unmatched !== undefined) {
    const listed = names.slice(0, MOST_LISTED).map((name) => JSON.stringify(name));
    if (names.length > MOST_LISTED) listed.push(`and ${names.length - MOST_LISTED} more`);
    const known = names.length > 0 ? `the names are ${listed.join(", ")}` : "there are no materials";
    throw new RangeError(`${subject}: no material is named ${describe(unmatched)}; ${known}.`);
  }
  const patterns = keys.filter((key) => key.includes("*")).reverse();
  const keyOf = new Map(names.map((name) => [name, keySet.has(name) ? name : patterns.find((key) => fits(name, key))]));
  const matches = new Map<string | undefined, Material[]>(keys.map((key) => [key, []]));
  for (const material of materials) matches.get(keyOf.get(material.name ?? ""))?.push(material);
  return [...matches.values()];
}
