// Compiling programs is most of a rendering test's time, so test files may share one page, and its programs.
// Jest keeps files apart, so the page belongs to the global setup, and they reach it over the loopback address.
import { exec } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { openLab } from "./lab.js";

/** Opens a browser only when a test asks for one: one for each engine, at which Jest's workers take turns. */
export async function serveLabs() {
  const labs = new Map();
  const turns = new Map();

  async function discard(key) {
    const opening = labs.get(key);
    labs.delete(key);
    await opening?.then((lab) => lab.close());
  }

  async function runNow(key, { engine, script, args }) {
    if (!labs.has(key)) labs.set(key, openLab());
    try {
      return { result: await (await labs.get(key)).run(engine, script, ...args) };
    } catch ({ message }) {
      // A page that has failed must not spoil the next test.
      await Promise.allSettled([discard(key)]);
      return { message };
    }
  }

  function run(call) {
    const [key] = call.engine.split("+");
    const turn = Promise.resolve(turns.get(key)).then(() => runNow(key, call));
    turns.set(key, turn);
    return turn;
  }

  // Once for all the workers, and only if a test needs it.
  let building;
  const buildPlayground = () => (building ??= promisify(exec)("npm run build:playground").then(() => ({})));

  const server = createServer(async (request, response) => {
    const work = request.url === "/playground" ? buildPlayground() : json(request).then(run);
    const outcome = await work.catch(({ message }) => ({ message }));
    response.setHeader("connection", "close").end(JSON.stringify(outcome));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    async close() {
      await Promise.allSettled([...labs.keys()].map(discard));
      server.close();
    },
  };
}
