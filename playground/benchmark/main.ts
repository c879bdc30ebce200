// The benchmark's page. `?only=wood,full&rounds=3` says what is run.
import { byId, element } from "../controls/dom.js";
import { ENGINES } from "../stage/engine.js";
import "../style.css";
import "./benchmark.css";
import { measureAll, WORDS, type Figure } from "./figures.js";
import { tablesOf } from "./report.js";
import type { Api } from "./stage.js";

const SHORT = { only: ["webgl2", "full", "whiteOak", "linen", "washi"], rounds: 3 };
const EVERYTHING = { only: [], rounds: 9 };
const MOST_ROUNDS = 99;

const bar = byId("done") as HTMLProgressElement;
const [run, runEverything, stop] = ["run", "run-all", "stop"].map((id) => byId(id) as HTMLButtonElement);

function readQuery(usual: typeof SHORT): { only: string[]; rounds: number } {
  const query = new URLSearchParams(location.search);
  const only = query.get("only")?.split(",").filter(Boolean) ?? usual.only;
  const words = [...ENGINES.keys(), ...WORDS];
  const unknown = only.find((word) => !words.includes(word));
  if (unknown) throw new RangeError(`only holds "${unknown}"; it may hold ${words.join(", ")}.`);
  const rounds = Number(query.get("rounds") ?? usual.rounds);
  if (!Number.isInteger(rounds) || rounds < 1 || rounds > MOST_ROUNDS) {
    throw new RangeError(`rounds is "${query.get("rounds")}"; it must be a whole number from 1 to ${MOST_ROUNDS}.`);
  }
  return { only, rounds };
}

async function runAll(usual: typeof SHORT, signal: AbortSignal): Promise<void> {
  const { only, rounds } = readQuery(usual);
  const figures: Figure[] = [];
  const named = [...ENGINES].filter(([api]) => only.includes(api));
  const engines = named.length > 0 ? named : [...ENGINES];
  for (const [at, [api, engine]] of engines.entries()) {
    const onRenderer = (text: string): void => byId("renderers").append(element("li", {}, `${engine}: ${text}`));
    if (api === "webgpu" && !(await navigator.gpu?.requestAdapter())) {
      onRenderer("not available in this browser");
      continue;
    }
    await measureAll({
      api: api as Api,
      rounds,
      only,
      async rest() {
        await new Promise((next) => setTimeout(next));
        signal.throwIfAborted();
      },
      onRenderer,
      onProgress: (share) => (bar.value = (at + share) / engines.length),
      onFigure(figure) {
        figures.push({ ...figure, column: `${engine} ${figure.column}`.trim() });
        byId("tables").replaceChildren(...tablesOf(figures));
        byId("measuring").textContent = `Measuring: ${figures.length} figures so far.`;
      },
      onPicture(subject, picture) {
        const image = element("img", { src: picture.toDataURL(), alt: `${subject} on ${engine}` });
        byId("pictures").append(Object.assign(image, { title: image.alt }));
      },
    });
  }
}

function showRunning(isRunning: boolean): void {
  run.disabled = runEverything.disabled = isRunning;
  stop.disabled = bar.hidden = !isRunning;
  (isRunning ? stop : run).focus();
}

async function start(usual: typeof SHORT): Promise<void> {
  const stopping = new AbortController();
  stop.onclick = () => stopping.abort();
  bar.value = 0;
  showRunning(true);
  for (const id of ["renderers", "tables", "pictures"]) byId(id).replaceChildren();
  byId("measuring").textContent = "Measuring.";
  byId("measuring").textContent = await runAll(usual, stopping.signal).then(
    () => "Done.",
    (error: Error) => (stopping.signal.aborted ? "Stopped." : `Stopped: ${error.message}`),
  );
  showRunning(false);
}

run.onclick = () => start(SHORT);
runEverything.onclick = () => start(EVERYTHING);
