import { refuseBecause } from "../../../src/basics/errors.js";
import { element } from "../../controls/dom.js";
import { button, labelled } from "../../controls/fields.js";
import { readPicture } from "../../files/picture.js";
import type { Facet, Page } from "../../state/state.js";
import { fileAt } from "../../state/storage.js";
import { brushCircle, SERIF, type Caption, type Drawing } from "../drawing.js";
import { showingLayer } from "../subject.js";
import { wrap } from "./lines.js";

const FIRST_WORDS = "one stroke, one breath";
const LONGEST_TEXT = 1000;
/** In shares of the sheet. */
const PICTURE = { width: 0.74, height: 0.5, middle: 0.365 };
const TEXT = { width: 0.8, top: 0.715, height: 0.22 };
/** In texels. */
const LARGEST_FONT = 84;
const SEAL = 76;
const LINE_SPACING = 1.25;

/** The words in the largest letters that leave them room. */
function captionOf(text: string, { texture }: Drawing): Caption {
  const pen = texture.getContext();
  const { width, height } = texture.getSize();
  for (let size = LARGEST_FONT; ; size *= 0.9) {
    const font = (pen.font = `italic ${size.toFixed(1)}px ${SERIF}`);
    const lines = wrap(text, (line) => pen.measureText(line).width <= TEXT.width * width);
    const leading = (LINE_SPACING * size) / height;
    if (lines.length * leading <= TEXT.height)
      return { lines, font, color: "#1b1917", leading, baseline: TEXT.top + (0.825 * size) / height };
  }
}

function paint(ink: Drawing, text: string, picture?: HTMLCanvasElement): void {
  const draw = (pen: CanvasRenderingContext2D, width: number, height: number): void => {
    if (picture) {
      const scale = Math.min((PICTURE.width * width) / picture.width, (PICTURE.height * height) / picture.height);
      const [wide, high] = [scale * picture.width, scale * picture.height];
      pen.drawImage(picture, (width - wide) / 2, PICTURE.middle * height - high / 2, wide, high);
    } else brushCircle(pen, width / 2, 0.38 * height, 0.27 * width);
    const [left, top] = [0.76 * width, (picture ? PICTURE.middle + PICTURE.height / 2 + 0.025 : 0.6) * height];
    Object.assign(pen, { strokeStyle: "#b5352a", lineWidth: 9 });
    pen.strokeRect(left, top, SEAL, SEAL);
    pen.strokeRect(left + 24, top + 24, SEAL - 48, SEAL - 48);
  };
  ink.paint(draw, captionOf(text, ink));
}

/** The visitor's words and picture. */
export function writingOn(ink: Drawing, page: Page): Facet {
  const words = element("textarea", { name: "text", rows: 2 });
  let typed = 0;
  words.oninput = async () => {
    typed++;
    await page.change((state) => ({ text: words.value, ...showingLayer("ink", true, state) }), { gesture: "text" });
    typed--;
  };
  const remove = button("Remove the picture", () =>
    page.change({ picture: undefined }, { says: "The picture is gone." }),
  );
  let shown: { text: string; reference: string | undefined; picture: HTMLCanvasElement | undefined } | undefined;
  return {
    element: element("div", {}, remove, labelled("Your words", words)),
    owns: (key) => key === "text" || key === "picture",
    async show({ text = FIRST_WORDS, picture: reference }) {
      if (text.length > LONGEST_TEXT)
        refuseBecause("text", text, `it has ${text.length} characters, and the sheet holds ${LONGEST_TEXT}`);
      // What has been typed since is on its way, and must not be taken back.
      if (typed <= 1 && words.value !== text) words.value = text;
      remove.hidden = !reference;
      if (text === shown?.text && reference === shown.reference) return;
      let picture = shown?.picture;
      if (reference !== shown?.reference) picture = reference ? await readPicture(await fileAt(reference)) : undefined;
      shown = { text, reference, picture };
      paint(ink, text, picture);
    },
  };
}
