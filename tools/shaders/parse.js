// The part of GLSL that the library's shaders use, as a tree. glslang has already found the code valid, so what is
// refused here is only what translate.js has no WGSL for: arrays, switches, macros and assignments inside expressions.

const TOKEN = /0x[\da-f]+u?|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?u?|\w+|\+\+|--|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|\S/gi;
const ASSIGNMENT = /^(?:<<|>>|[-+*/%&|^])?=$/;
export const BUILT_IN_TYPE = /^(?:void|bool|float|u?int|[iub]?vec[234]|mat[234])$/;

const LOOSEST_FIRST = ["||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"];

/** How tightly each binary operator binds, from 1 up. */
export const PRECEDENCE = new Map(
  LOOSEST_FIRST.flatMap((group, at) => group.split(" ").map((operator) => [operator, at + 1])),
);

class Parser {
  at = 0;
  structs = new Set();

  constructor(code) {
    this.tokens = code.replace(/\/\/.*|\/\*[^]*?\*\//g, "").match(TOKEN) ?? [];
  }

  get next() {
    return this.tokens[this.at];
  }

  accept(...tokens) {
    return tokens.includes(this.next) ? this.tokens[this.at++] : undefined;
  }

  expect(token) {
    return this.accept(token) ?? this.refuse();
  }

  refuse() {
    const around = this.tokens.slice(Math.max(this.at - 6, 0), this.at + 6).join(" ");
    throw new SyntaxError(`"${this.next}" cannot be translated to WGSL here: ${around}`);
  }

  name() {
    return /^[a-z_]/i.test(this.next ?? "") ? this.tokens[this.at++] : this.refuse();
  }

  list(end, readItem) {
    const items = [];
    while (!this.accept(end)) {
      items.push(readItem());
      this.accept(",");
    }
    return items;
  }

  primary() {
    if (this.accept("(")) return [this.expression(), this.expect(")")][0];
    if (/^(?:\.?\d|true$|false$)/.test(this.next)) return { kind: "literal", text: this.tokens[this.at++] };
    const name = this.name();
    if (!this.accept("(")) return { kind: "name", name };
    return { kind: "call", name, args: this.list(")", () => this.expression()) };
  }

  unary() {
    const operator = this.accept("-", "!", "~");
    if (operator) return { kind: "unary", operator, operand: this.unary() };
    let owner = this.primary();
    for (let opener; (opener = this.accept(".", "["));) {
      if (opener === ".") owner = { kind: "member", owner, name: this.name() };
      else owner = { kind: "index", owner, index: [this.expression(), this.expect("]")][0] };
    }
    return owner;
  }

  binary(loosest) {
    let left = this.unary();
    while (PRECEDENCE.get(this.next) >= loosest) {
      const operator = this.tokens[this.at++];
      left = { kind: "binary", operator, left, right: this.binary(PRECEDENCE.get(operator) + 1) };
    }
    return left;
  }

  expression() {
    const test = this.binary(1);
    if (!this.accept("?")) return test;
    const [ifTrue, , ifFalse] = [this.expression(), this.expect(":"), this.expression()];
    return { kind: "choice", test, ifTrue, ifFalse };
  }

  startsVariables() {
    const isType = BUILT_IN_TYPE.test(this.next) || this.structs.has(this.next);
    return this.next === "const" || (isType && this.tokens[this.at + 1] !== "(");
  }

  /** `float a = 1.0, b;` gives two. */
  variables() {
    const [isConstant, type] = [!!this.accept("const"), this.name()];
    return this.list(";", () => {
      const name = this.name();
      return { kind: "variable", isConstant, type, name, value: this.accept("=") && this.expression() };
    });
  }

  action() {
    const target = this.expression();
    const step = this.accept("++", "--");
    if (step) return { kind: "step", target, operator: step };
    if (!ASSIGNMENT.test(this.next)) return target.kind === "call" ? { kind: "do", value: target } : this.refuse();
    return { kind: "assign", target, operator: this.tokens[this.at++], value: this.expression() };
  }

  /** A list, because a block or a declaration may hold several. */
  statements() {
    if (this.startsVariables()) return this.variables();
    if (this.next === "{") return [{ kind: "block", body: this.body() }];
    const keyword = this.accept("if", "while", "for");
    if (keyword) {
      this.expect("(");
      const [start] = keyword === "for" && !this.accept(";") ? this.statements() : [];
      const test = this.expression();
      const step = keyword === "for" && this.expect(";") && this.next !== ")" ? this.action() : undefined;
      this.expect(")");
      const body = this.body();
      if (keyword !== "if") return [{ kind: "loop", start, test, step, body }];
      return [{ kind: "if", test, body, otherwise: this.accept("else") && this.body() }];
    }
    const jump = this.accept("return", "break", "continue");
    const statement = jump ? { kind: "jump", jump, value: this.next !== ";" && this.expression() } : this.action();
    this.expect(";");
    return [statement];
  }

  body() {
    return this.accept("{") ? this.list("}", () => this.statements()).flat() : this.statements();
  }

  parameter() {
    const direction = this.accept("in", "out", "inout") ?? "in";
    return { kind: "parameter", direction, type: this.name(), name: this.name() };
  }

  declarations() {
    if (this.accept("struct")) {
      const name = this.name();
      this.structs.add(name);
      return [[{ kind: "struct", name, members: this.body() }], this.expect(";")][0];
    }
    if (this.tokens[this.at + 2] !== "(") return this.variables();
    const [type, name] = [this.name(), this.name(), this.expect("(")];
    const parameters = this.list(")", () => this.parameter());
    return [{ kind: "function", type, name, parameters, body: this.accept(";") ? undefined : this.body() }];
  }
}

/** The structs, variables and functions of a library, in order. A function without a body is a prototype. */
export function parse(code) {
  const parser = new Parser(code);
  const declarations = [];
  while (parser.next) declarations.push(...parser.declarations());
  return declarations;
}

/** A node, and every node in it. */
export function nodesIn(node) {
  const children = Object.values(node).flatMap((value) => (value && typeof value === "object" ? nodesIn(value) : []));
  return node.kind ? [node, ...children] : children;
}
