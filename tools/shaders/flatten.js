// Rewrites a parsed library with no struct, because on Adreno 6xx phones a struct's members have only 16 bits.
// A struct becomes one variable for each of its leaves, and a function returns one through globals of its own.
// A `?:` that WGSL has no expression for becomes an `if` in the same way.
// Every name that is made here has a dot in it, so none can meet one of the author's.
import { express } from "./expressions.js";
import { isInterface } from "./minify.js";
import { nodesIn } from "./parse.js";
import { callsIn, namesIn, reachesOf, readsTexture } from "./reach.js";
import { tidy } from "./tidy.js";
import { isScalar, isVector } from "./types.js";

// A value is an expression, or for a struct `{ struct, fields }` with a value in each field.
const leavesOf = (value) => (value.fields ? Object.values(value.fields).flatMap(leavesOf) : [value]);
const named = (name) => ({ kind: "name", name });
const not = (operand) => ({ kind: "unary", operator: "!", operand });
const assignment = (target, value) => ({ kind: "assign", target, operator: "=", value });

function refuse(what) {
  throw new SyntaxError(`${what} cannot be flattened.`);
}

/** Each method takes the names in reach, and `out`, which gets the statements that must run first. */
class Flattener {
  structs = new Map();
  /** The declarations of the globals that functions return their structs in. */
  results = [];
  count = 0;

  constructor(declarations, bindings) {
    this.functions = reachesOf(declarations);
    this.globals = new Map(bindings);
  }

  /** A new variable of any type. Returns its value, and the name and type of each leaf. */
  allot(type, name, scope) {
    const leaves = [];
    const build = (own, path) => {
      const members = this.structs.get(own);
      if (!members) return (leaves.push({ type: own, name: path }), named(path));
      const fields = members.map((member) => [member.name, build(member.type, `${path}.${member.name}`)]);
      return { struct: own, fields: Object.fromEntries(fields) };
    };
    const value = build(type, this.structs.has(type) || !name ? `${name}.${this.count++}` : name);
    for (const leaf of leaves) scope.set(leaf.name, { type: leaf.type, short: leaf.name, isLocal: true });
    if (name && value.fields) scope.set(name, { value });
    return { value, leaves };
  }

  declare({ type, name = "", isConstant = false, resultOf }, given, scope, out) {
    const { value, leaves } = this.allot(type, name, scope);
    const values = given ? leavesOf(given) : [];
    out.push(...leaves.map((leaf, at) => ({ kind: "variable", isConstant, resultOf, ...leaf, value: values[at] })));
    return value;
  }

  typeOf(value, scope) {
    return value.struct ?? express(value, scope).type;
  }

  /** Works a value out now, into a variable. */
  save(value, scope, out) {
    return value.kind === "literal" ? value : this.declare({ type: this.typeOf(value, scope) }, value, scope, out);
  }

  /** Whether it calls a function that changes a global or an argument. */
  hasEffects(node) {
    return callsIn(node).some((name) => this.functions.get(name)?.hasEffects);
  }

  /** Whether it has effects or reads a texture. */
  isDear(node) {
    const reads = (name) => readsTexture(name) || this.functions.get(name)?.readsTextures;
    return this.hasEffects(node) || callsIn(node).some(reads);
  }

  /**
   * Values that are worked out from left to right. Statements and leaves do not keep that order, so where it matters
   * each value is saved in its turn. `places` are the positions of out arguments.
   */
  inOrder(nodes, scope, out, { isSplit = false, places = [] } = {}) {
    const steps = nodes.map((node) => {
      const before = [];
      return { value: this.value(node, scope, before), before };
    });
    const isMoved = isSplit || steps.some(({ value, before }) => value.fields || before.length > 0);
    const isSaved = isMoved && this.hasEffects(nodes);
    if (isSaved && places.length > 0) refuse("A call with out arguments, structs and an argument with side effects");
    return steps.map(({ value, before }) => {
      out.push(...before);
      const isSampler = !value.fields && scope.get(value.name)?.type === "sampler2D";
      return isSaved && !isSampler ? this.save(value, scope, out) : value;
    });
  }

  /** A function's result is copied, unless it `isTakenAtOnce`, before that function can run again. */
  value(node, scope, out, { isTakenAtOnce = false } = {}) {
    const value = VALUES[node.kind].call(this, node, scope, out);
    const isResult = node.kind === "call" && value === this.functions.get(node.name)?.result;
    return isResult && !isTakenAtOnce ? this.save(value, scope, out) : value;
  }

  /** All the leaves change at once, as in `pair = Pair(pair.y, pair.x)`. */
  assign(target, given, scope, out) {
    const [places, values] = [target, given].map(leavesOf);
    const isKept = (at) => values[at].kind === "name" && values[at].name === places[at].name;
    const changed = new Set();
    const writes = places.flatMap((place, at) => {
      if (isKept(at)) return [];
      const globals = callsIn(values[at]).flatMap((name) => this.functions.get(name)?.globals ?? []);
      const reads = namesIn([values[at], globals.map((name) => this.globals.get(name)?.value)]);
      const value = reads.some((name) => changed.has(name)) ? this.save(values[at], scope, out) : values[at];
      changed.add(place.name);
      return assignment(place, value);
    });
    out.push(...writes);
  }

  block(statements, outer) {
    const [scope, out] = [new Map(outer), []];
    for (const statement of statements) STATEMENTS[statement.kind].call(this, statement, scope, out);
    return out;
  }

  function({ type, name, parameters, body }, globals, out) {
    const own = this.functions.get(name);
    const returnsStruct = this.structs.has(type);
    if (returnsStruct) own.result ??= this.declare({ type, resultOf: name }, undefined, globals, this.results);
    const scope = new Map([...globals, ["return", own.result]]);
    const flat = {
      kind: "function",
      type: returnsStruct ? "void" : type,
      name,
      parameters: parameters.flatMap((each) =>
        this.allot(each.type, each.name, scope).leaves.map((leaf) => ({ ...each, ...leaf })),
      ),
    };
    globals.set(name, { ...flat, short: name });
    out.push({ ...flat, body: body && this.block(body, scope) });
  }
}

const VALUES = {
  literal: (node) => node,

  name: (node, scope) => scope.get(node.name)?.value ?? node,

  member(node, scope, out) {
    const owner = this.value(node.owner, scope, out);
    return owner.fields ? owner.fields[node.name] : { ...node, owner };
  },

  index(node, scope, out) {
    const [owner, index] = this.inOrder([node.owner, node.index], scope, out);
    return { ...node, owner, index };
  },

  unary(node, scope, out) {
    return { ...node, operand: this.value(node.operand, scope, out) };
  },

  call(node, scope, out) {
    const members = this.structs.get(node.name);
    const { parameters = [], result } = this.functions.get(node.name) ?? {};
    const places = parameters.flatMap(({ direction }, at) => (direction === "in" ? [] : at));
    const args = this.inOrder(node.args, scope, out, { isSplit: !!members, places });
    if (members)
      return { struct: node.name, fields: Object.fromEntries(members.map(({ name }, at) => [name, args[at]])) };
    const call = { ...node, args: args.flatMap(leavesOf) };
    if (!result) return call;
    out.push({ kind: "do", value: call });
    return result;
  },

  binary(node, scope, out) {
    const { operator } = node;
    if (operator === "&&" || operator === "||") {
      const [left, body] = [this.value(node.left, scope, out), []];
      const right = this.value(node.right, scope, body);
      if (body.length === 0) return { ...node, left, right };
      const answer = this.declare({ type: "bool" }, left, scope, out);
      out.push({
        kind: "if",
        test: operator === "&&" ? answer : not(answer),
        body: [...body, assignment(answer, right)],
      });
      return answer;
    }
    const [lefts, rights] = this.inOrder([node.left, node.right], scope, out).map(leavesOf);
    return lefts
      .map((left, at) => ({ ...node, left, right: rights[at] }))
      .reduce((left, right) => ({ kind: "binary", operator: operator === "==" ? "&&" : "||", left, right }));
  },

  choice(node, scope, out) {
    const [test, body, otherwise] = [this.value(node.test, scope, out), [], []];
    const [ifTrue, ifFalse] = [this.value(node.ifTrue, scope, body), this.value(node.ifFalse, scope, otherwise)];
    const type = this.typeOf(ifTrue, scope);
    // WGSL's `select` works out both sides, and takes only numbers and vectors.
    const isPlain = body.length + otherwise.length === 0 && (isScalar(type) || isVector(type));
    if (isPlain && !this.isDear([ifTrue, ifFalse])) return { ...node, test, ifTrue, ifFalse };
    const chosen = this.declare({ type }, undefined, scope, out);
    this.assign(chosen, ifTrue, scope, body);
    this.assign(chosen, ifFalse, scope, otherwise);
    out.push({ kind: "if", test, body, otherwise });
    return chosen;
  },
};

const AT_ONCE = { isTakenAtOnce: true };

const STATEMENTS = {
  variable(node, scope, out) {
    this.declare(node, node.value && this.value(node.value, scope, out, AT_ONCE), scope, out);
  },

  assign(node, scope, out) {
    const before = [];
    const [target, value] = [node.target, node.value].map((side) => this.value(side, scope, before, AT_ONCE));
    const isAtRisk = before.length > 0 && this.hasEffects(node);
    if (isAtRisk && nodesIn(target).some(({ kind }) => kind === "index")) {
      refuse("An assignment to an element, with a side effect and a struct or a ?:,");
    }
    const left = isAtRisk && node.operator !== "=" && this.save(target, scope, out);
    out.push(...before);
    if (target.fields) this.assign(target, value, scope, out);
    else if (left)
      out.push(assignment(target, { kind: "binary", operator: node.operator.slice(0, -1), left, right: value }));
    else out.push({ ...node, target, value });
  },

  step(node, scope, out) {
    out.push({ ...node, target: this.value(node.target, scope, out) });
  },

  do(node, scope, out) {
    const value = this.value(node.value, scope, out);
    if (!value.fields) out.push({ ...node, value });
  },

  jump(node, scope, out) {
    const value = node.value && this.value(node.value, scope, out, AT_ONCE);
    if (value.fields) this.assign(scope.get("return"), value, scope, out);
    out.push({ ...node, value: !value.fields && value });
  },

  block(node, scope, out) {
    out.push({ ...node, body: this.block(node.body, scope) });
  },

  if(node, scope, out) {
    const test = this.value(node.test, scope, out);
    const [body, otherwise] = [node.body, node.otherwise].map((branch) => branch && this.block(branch, scope));
    out.push({ ...node, test, body, otherwise });
  },

  loop(node, outer, out) {
    const [scope, starts, before] = [new Map(outer), [], []];
    if (node.start) STATEMENTS[node.start.kind].call(this, node.start, scope, starts);
    const test = this.value(node.test, scope, before);
    const steps = this.block(node.step ? [node.step] : [], scope);
    if (steps.length > 1) refuse("A loop's step that needs more than one statement");
    const loop = { ...node, start: starts.pop(), test, step: steps[0], body: this.block(node.body, scope) };
    if (before.length > 0) {
      const exit = { kind: "if", test: not(test), body: [{ kind: "jump", jump: "break" }] };
      Object.assign(loop, { test: { kind: "literal", text: "true" }, body: [...before, exit, ...loop.body] });
    }
    // A loop's head holds one statement.
    if (starts.length === 0) return void out.push(loop);
    out.push({ kind: "block", body: [...starts, loop.start, { ...loop, start: undefined }] });
  },
};

/** `bindings` has the types of the uniforms and the textures. */
export function flatten(declarations, bindings) {
  const flattener = new Flattener(declarations, bindings);
  const { structs, globals } = flattener;
  const out = [];
  for (const declaration of declarations) {
    const { kind, name, members, type, parameters = [] } = declaration;
    try {
      if (isInterface(name) && [{ type }, ...parameters].some((each) => structs.has(each.type))) {
        refuse("A struct in the interface to the glue");
      }
      if (kind === "struct") structs.set(name, members);
      else if (kind === "function") flattener.function(declaration, globals, out);
      else STATEMENTS.variable.call(flattener, declaration, globals, out);
      if (out.some((each) => each.kind !== "function" && each.kind !== "variable")) {
        refuse("A global whose first value needs a statement");
      }
    } catch (cause) {
      throw new Error(`In ${name}: ${cause.message}`, { cause });
    }
  }
  // Copied, because one node may stand in several places, and what follows changes nodes where they are.
  return tidy(JSON.parse(JSON.stringify([...flattener.results, ...out])), (node) => flattener.hasEffects(node));
}
