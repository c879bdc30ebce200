// The benchmark's page. `?only=wood,full&rounds=3` shortens the run.
import { byId, element } from "../controls/dom.js";
import { ENGINES } from "../stage/engine.js";
import "../style.css";
import "./benchmark.css";
import { measureAll, WORDS, type Figure } from "./figures.js";
import { tablesOf } from "./report.js";
import type { Api } from "./stage.js";

const ROUNDS = 9;
const MOST_ROUNDS = 99;

function readQuery(): { only: string[]; rounds: number } {
  const query = new URLSearchParams(location.search);
  const only = query.get("only")?.split(",").filter(Boolean) ?? [];
  const words = [...ENGINES.keys(), ...WORDS];
  const unknown = only.find((word) => !words.includes(word));
  if (unknown) throw new RangeError(`only holds "${unknown}"; it may hold ${words.join(", ")}.`);
  const rounds = Number(query.get("rounds") ?? ROUNDS);
  if (!Number.isInteger(rounds) || rounds < 1 || rounds > MOST_ROUNDS) {
    throw new RangeError(`rounds is "${query.get("rounds")}"; it must be a whole number from 1 to ${MOST_ROUNDS}.`);
  }
  return { only, rounds };
}

async function runAll(): Promise<void> {
  const { only, rounds } = readQuery();
  const figures: Figure[] = [];
  const named = [...ENGINES].filter(([api]) => only.includes(api));
  for (const [api, engine] of named.length > 0 ? named : ENGINES) {
    const onRenderer = (text: string): void => byId("renderers").append(element("li", {}, `${engine}: ${text}`));
    if (api === "webgpu" && !(await navigator.gpu?.requestAdapter())) {
      onRenderer("not available in this browser");
      continue;
    }
    await measureAll({
      api: api as Api,
      rounds,
      only,
      onRenderer,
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

const button = byId("run") as HTMLButtonElement;
button.addEventListener("click", async () => {
  button.disabled = true;
  for (const id of ["renderers", "tables", "pictures"]) byId(id).replaceChildren();
  byId("measuring").textContent = "Measuring.";
  byId("measuring").textContent = await runAll().then(
    () => "Done.",
    (error: Error) => `Stopped: ${error.message}`,
  );
  button.disabled = false;
});
