import { runInContext } from "node:vm";
import { TestEnvironment } from "jest-environment-node";

const HOT = ["Math", "Number", "Array", "Object", "Float32Array", "Float64Array", "Uint32Array", "Uint16Array"];

/** In Jest's sandbox every read of a global calls into Node, which slows loops over vertices. A constant does not. */
export default class WithQuickGlobals extends TestEnvironment {
  constructor(...args) {
    super(...args);
    runInContext(`const { ${HOT.join()} } = globalThis;`, this.getVmContext());
  }
}
