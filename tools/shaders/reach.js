// What each function touches besides its arguments, itself or by the functions that it calls.
import { rootOf } from "./expressions.js";
import { nodesIn } from "./parse.js";

const namesOf = (wanted) => (node) => nodesIn(node).flatMap(({ kind, name }) => (kind === wanted ? name : []));
export const namesIn = namesOf("name");
export const callsIn = namesOf("call");
export const readsTexture = (name) => /^tex/.test(name);

/** By each function's name. A local that hides a global is taken for it, which errs on the safe side. */
export function reachesOf(declarations) {
  const definitions = new Map(declarations.filter(({ body }) => body).map((each) => [each.name, each]));
  const isGlobal = (name) => declarations.some((each) => each.kind === "variable" && each.name === name);
  const reaches = new Map();
  function reachOf(name) {
    if (reaches.has(name)) return reaches.get(name);
    const { parameters, body } = definitions.get(name);
    const callees = callsIn(body)
      .filter((callee) => definitions.has(callee))
      .map(reachOf);
    const writesGlobals =
      nodesIn(body).some(({ target }) => target && isGlobal(rootOf(target).name)) ||
      callees.some((each) => each.writesGlobals);
    reaches.set(name, {
      parameters,
      globals: [...new Set([...namesIn(body).filter(isGlobal), ...callees.flatMap((each) => each.globals)])],
      writesGlobals,
      hasEffects: writesGlobals || parameters.some(({ direction }) => direction !== "in"),
      readsTextures: callsIn(body).some(readsTexture) || callees.some((each) => each.readsTextures),
    });
    return reaches.get(name);
  }
  for (const name of definitions.keys()) reachOf(name);
  return reaches;
}
