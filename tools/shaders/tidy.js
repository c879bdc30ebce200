// Takes out what flatten.js made and the code has no use for: most functions read only a few leaves of a struct.
import { rootOf } from "./expressions.js";
import { nodesIn } from "./parse.js";

const isMade = (name) => name.includes(".");

/** Who reads and writes each name, and who calls each function. */
function survey(declarations) {
  const functions = new Map(declarations.filter(({ body }) => body).map((each) => [each.name, each]));
  const [reads, writers, calls] = [new Set(), new Map(), new Map()];
  const add = (map, key, item) => map.set(key, [...(map.get(key) ?? []), item]);
  for (const declaration of declarations) {
    const nodes = nodesIn(declaration);
    const targets = new Set(nodes.flatMap(({ target }) => (target ? rootOf(target) : [])));
    for (const node of nodes) {
      if (targets.has(node)) add(writers, node.name, declaration);
      else if (node.kind === "name") reads.add(node.name);
      if (node.kind !== "call" || !functions.has(node.name)) continue;
      add(calls, node.name, node);
      const places = node.args.filter((_, at) => functions.get(node.name).parameters[at].direction !== "in");
      for (const { name } of places.map(rootOf)) add(writers, name, declaration);
    }
  }
  /** The results of functions that are called in one place. Each holds for as long as any copy of it is in reach. */
  const lasting = new Set();
  for (const { name, resultOf } of declarations) {
    const isOwn = writers.get(name)?.every((writer) => writer.name === resultOf);
    if (resultOf && isOwn && calls.get(resultOf)?.length === 1) lasting.add(name);
  }
  return { functions, reads, writers, calls, lasting };
}

function rename(declarations, names) {
  for (const node of nodesIn(declarations)) {
    while (node.kind === "name" && names.has(node.name)) node.name = names.get(node.name);
  }
}

/** Removes statements from every list of them. Returns whether there were any. */
function remove(declarations, isUnwanted) {
  const lists = [
    declarations,
    ...nodesIn(declarations).flatMap(({ body, otherwise }) => [body || [], otherwise || []]),
  ];
  const removeFrom = (list) => {
    const kept = list.filter((statement) => !isUnwanted(statement));
    return list.splice(0, list.length, ...kept).length > kept.length;
  };
  return lists.map(removeFrom).includes(true);
}

/** Drops a parameter that is not read or that always gets one lasting result, and makes one that is not written `in`. */
function trimParameters(declarations, { functions, reads, writers, calls, lasting }) {
  const names = new Map();
  let isChanged = false;
  for (const [name, { parameters }] of functions) {
    const heads = declarations.filter((each) => each.name === name);
    const uses = calls.get(name) ?? [];
    for (let at = parameters.length - 1; at >= 0; at--) {
      const parameter = parameters[at];
      if (!isMade(parameter.name) || writers.has(parameter.name)) continue;
      const [given, ...others] = new Set(uses.map(({ args }) => args[at].kind === "name" && args[at].name));
      if (others.length === 0 && lasting.has(given)) names.set(parameter.name, given);
      const isDropped = names.has(parameter.name) || !reads.has(parameter.name);
      isChanged ||= isDropped || parameter.direction !== "in";
      for (const head of heads) head.parameters[at].direction = "in";
      if (!isDropped) continue;
      for (const list of [...heads.map((head) => head.parameters), ...uses.map(({ args }) => args)]) list.splice(at, 1);
    }
  }
  rename(declarations, names);
  return isChanged;
}

/** Has a variable give way to the one that it copies, where neither changes. */
function mergeCopies(declarations, { writers, lasting }) {
  const globals = new Set(declarations.map(({ name }) => name));
  const names = new Map();
  const isChanged = remove(declarations, ({ kind, name, value }) => {
    if (kind !== "variable" || !isMade(name) || value?.kind !== "name" || !isMade(value.name)) return false;
    const isSteady = lasting.has(value.name) || !(globals.has(value.name) || writers.has(value.name));
    return isSteady && !writers.has(name) && names.set(name, value.name);
  });
  rename(declarations, names);
  return isChanged;
}

function dropUnread(declarations, { reads }, hasEffects) {
  const nodes = nodesIn(declarations);
  const subjectOf = ({ kind, name, target }) => (kind === "variable" ? name : target && rootOf(target).name);
  const pinned = [
    ...nodes.filter(({ kind }) => kind === "parameter").map(({ name }) => name),
    ...nodes.flatMap(({ start, step }) => [start, step].filter(Boolean).map(subjectOf)),
    ...nodes.filter((node) => subjectOf(node) && hasEffects(node)).map(subjectOf),
  ];
  return remove(declarations, (statement) => {
    const name = subjectOf(statement);
    return name && isMade(name) && !reads.has(name) && !pinned.includes(name);
  });
}

export function tidy(declarations, hasEffects) {
  const passes = [trimParameters, mergeCopies, dropUnread];
  while (passes.map((pass) => pass(declarations, survey(declarations), hasEffects)).includes(true));
  for (const { body } of declarations) if (body?.at(-1)?.jump === "return" && !body.at(-1).value) body.pop();
  return declarations;
}
