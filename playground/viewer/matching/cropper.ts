// A photo, and the part of it that is to be matched: dragged out with the pointer, or trimmed with four sliders.
import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { element, inWords } from "../../controls/dom.js";
import { labelled } from "../../controls/fields.js";

const SIDES = ["left", "top", "right", "bottom"] as const;
/** In shares of the photo, the least that a crop has each way. */
const SMALLEST = 0.03;
const PREVIEW_PIXELS = 640;

export class Cropper {
  readonly element: HTMLElement;
  /** The left, top, right and bottom edges, in shares of the photo. */
  private edges = [0, 0, 1, 1];
  private readonly frame = element("div", { className: "frame" });
  private readonly sliders = SIDES.map((side) =>
    element("input", { type: "range", name: `crop${inWords(side)}`, min: "0", max: "1", step: "0.005" }),
  );

  constructor(private readonly photo: ImageBitmap) {
    const scale = PREVIEW_PIXELS / Math.max(photo.width, photo.height);
    const [width, height] = [photo.width, photo.height].map((side) => Math.ceil(scale * side));
    const canvas = element("canvas", { width, height, role: "img", ariaLabel: "The photo. Drag over it to crop it." });
    Object.assign(canvas.getContext("2d") ?? {}, { imageSmoothingQuality: "high" });
    canvas.getContext("2d")?.drawImage(photo, 0, 0, width, height);
    const holder = element("div", { className: "cropper" }, canvas, this.frame);
    holder.onpointerdown = (down) => {
      const placeOf = ({ clientX, clientY }: PointerEvent): number[] => {
        const box = holder.getBoundingClientRect();
        return [Clamp((clientX - box.x) / box.width), Clamp((clientY - box.y) / box.height)];
      };
      const from = placeOf(down);
      holder.setPointerCapture(down.pointerId);
      holder.onpointermove = (move) => {
        const to = placeOf(move);
        this.show([Math.min, Math.max].flatMap((pick) => [0, 1].map((axis) => pick(from[axis], to[axis]))));
      };
    };
    holder.onlostpointercapture = () => (holder.onpointermove = null);
    for (const slider of this.sliders) slider.oninput = () => this.show(this.sliders.map((each) => each.valueAsNumber));
    const edges = SIDES.map((side, at) => labelled(`${inWords(side)} edge`, this.sliders[at]));
    this.element = element(
      "div",
      {},
      holder,
      element("details", {}, element("summary", {}, "Crop by sliders"), ...edges),
    );
    this.show(this.edges);
  }

  /** At the photo's own resolution. */
  crop(): Promise<ImageBitmap> {
    const { photo } = this;
    const [left, top, right, bottom] = this.edges.map((edge, at) =>
      Math.round(edge * (at & 1 ? photo.height : photo.width)),
    );
    return createImageBitmap(photo, left, top, right - left, bottom - top);
  }

  private show(edges: number[]): void {
    if (Math.min(edges[2] - edges[0], edges[3] - edges[1]) >= SMALLEST) this.edges = edges;
    const [left, top, right, bottom] = this.edges;
    this.frame.style.inset = [top, 1 - right, 1 - bottom, left].map((share) => `${100 * share}%`).join(" ");
    this.sliders.forEach((slider, at) => (slider.valueAsNumber = this.edges[at]));
  }
}
