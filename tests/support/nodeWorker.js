import { resolveObjectURL } from "node:buffer";

/** Gives Node a `Worker` that runs a blob's script in this thread. */
export function useWorkers() {
  beforeAll(() => {
    globalThis.Worker = class {
      constructor(url) {
        this.script = resolveObjectURL(url).text();
      }
      async postMessage(data) {
        const start = new Function("postMessage", `let onmessage; ${await this.script}; return onmessage;`);
        start((answer) => this.onmessage({ data: answer }))({ data });
      }
      terminate() {}
    };
  });
  afterAll(() => delete globalThis.Worker);
}
