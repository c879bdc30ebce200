import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { element } from "../../controls/dom.js";
import { labelled } from "../../controls/fields.js";
import { attempt, say } from "../../status.js";
import { cellAt, loomOf, NUMBERS, paperFor, type Cell, type Column, type Row } from "./draftCells.js";
import type { WorkingDraft } from "./workingDraft.js";

/** In CSS pixels: the side of a cell, and the height that the paper aims at. */
const CELL = { least: 7, most: 18 };
const HEIGHT = 400;
const FEWEST_SHOWN = 16;
/** The gaps and the row of yarns. */
const MARGIN_CELLS = NUMBERS.length + 2;
/** Smaller cells have room for only every fourth number. */
const NUMBERED_CELL = 11;
const [INK, BLANK, RULE, CURSOR] = ["#2a231c", "#fbf8f1", "#8c7f6e80", "#e0452a"];
const STEPS: Record<string, readonly number[]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The threading, tie-up, treadling and drawdown, as one canvas that takes clicks and keys. */
export class DraftPaper {
  readonly element: HTMLElement;
  private readonly canvas = element("canvas", {
    tabIndex: 0,
    role: "application",
    ariaLabel: "The draft. The arrow keys move from cell to cell, and Space changes one.",
  });
  /** A long draft is seen through a window, which these move. */
  private readonly sliders = ["firstEnd", "firstPick"].map((name) =>
    element("input", { type: "range", name, min: "0", value: "0", oninput: () => this.draw() }),
  );
  private readonly sliderFields = ["From end", "From pick"].map((label, axis) =>
    labelled(label, this.sliders[axis], element("span", { ariaHidden: "true" })),
  );
  private columns: Column[] = [];
  private rows: Row[] = [];
  private side = CELL.least;
  private cursor = [0, 0];

  constructor(
    private draft: WorkingDraft,
    private readonly change: (cell: () => Cell | undefined, adds: boolean) => unknown,
  ) {
    const { canvas } = this;
    const paper = element("div", { className: "draft-paper" }, canvas);
    this.element = element("div", {}, paper, element("div", { className: "pair" }, ...this.sliderFields));
    canvas.onclick = ({ offsetX, offsetY, shiftKey }) => {
      this.cursor = [offsetX, offsetY].map((offset) => Math.floor(offset / this.side));
      this.press(shiftKey);
    };
    canvas.onkeydown = (event) => this.onKey(event);
    canvas.onfocus = canvas.onblur = () => this.draw();
    const resizing = new ResizeObserver(() => (paper.isConnected ? this.draw() : resizing.disconnect()));
    resizing.observe(this.element.appendChild(element("div")));
  }

  show(draft: WorkingDraft): void {
    this.draft = draft;
    this.draw();
  }

  private get cell(): Cell | undefined {
    return cellAt(this.draft, this.columns[this.cursor[0]], this.rows[this.cursor[1]]);
  }

  private press(adds: boolean): void {
    if (this.cell) void attempt(() => this.change(() => this.cell, adds));
  }

  private announce(): void {
    if (this.cell) say(`${this.cell.describe()}.`);
  }

  private onKey(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (!step && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (!step) return this.press(event.shiftKey);
    this.cursor = [this.columns, this.rows].map((lines, axis) => {
      let next = Clamp(this.cursor[axis] + step[axis], 0, lines.length - 1);
      while (!lines[next]) next += step[axis] || 1;
      return next;
    });
    this.draw();
    this.announce();
  }

  /** Fits the cells and the window to the room that there is. */
  private layOut(): void {
    const { ends, picks } = this.draft;
    const loom = loomOf(this.draft);
    const room = [this.element.clientWidth - 1, HEIGHT];
    const others = [loom[1], loom[0]].map((count) => count + MARGIN_CELLS);
    const fitting = Math.min(room[0] / (ends + others[0]), room[1] / (picks + others[1]));
    this.side = Clamp(Math.floor(fitting), CELL.least, CELL.most);
    const shown = [ends, picks].map((threads, axis) => {
      const count = Math.min(Math.max(Math.floor(room[axis] / this.side) - others[axis], FEWEST_SHOWN), threads);
      const slider = Object.assign(this.sliders[axis], { max: String(threads - count) });
      slider.ariaValueText = `${slider.valueAsNumber + 1} of ${threads}`;
      this.sliderFields[axis].children[1].textContent = slider.ariaValueText;
      this.sliderFields[axis].hidden = count === threads;
      return count;
    });
    const first = this.sliders.map((slider) => slider.valueAsNumber);
    Object.assign(this, paperFor(loom, first, shown));
  }

  private drawNumbers(pen: CanvasRenderingContext2D): void {
    const { columns, rows, side } = this;
    const [left, top] = [columns, rows].map((lines) => side * (lines.indexOf(null) + NUMBERS.length / 2));
    const font = `${Clamp(side - 3, 9, 12)}px system-ui, sans-serif`;
    Object.assign(pen, { font, fillStyle: INK, textAlign: "center", textBaseline: "middle" });
    [columns, rows].forEach((lines) =>
      lines.forEach((line, at) => {
        if (line?.kind !== "treadle" && line?.kind !== "shaft") return;
        const [number, middle] = [line.index + 1, side * (at + 0.5) + 0.5];
        if (side < NUMBERED_CELL && number > 1 && number % 4 > 0) return;
        if (line.kind === "shaft") pen.fillText(String(number), left, middle + 1);
        else pen.fillText(String(number), middle, top, side < NUMBERED_CELL ? 3 * side : side - 1);
      }),
    );
  }

  private draw(): void {
    this.layOut();
    const { canvas, columns, rows, side, cursor } = this;
    const [width, height] = [columns, rows].map(({ length }) => side * length + 1);
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    const pen = canvas.getContext("2d");
    if (!pen) return;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.strokeStyle = RULE;
    rows.forEach((row, y) => {
      columns.forEach((column, x) => {
        const look = cellAt(this.draft, column, row)?.look;
        if (look === undefined) return;
        pen.fillStyle = typeof look === "string" ? look : look ? INK : BLANK;
        pen.fillRect(side * x, side * y, side, side);
        pen.strokeRect(side * x + 0.5, side * y + 0.5, side, side);
      });
    });
    this.drawNumbers(pen);
    if (document.activeElement !== canvas) return;
    Object.assign(pen, { strokeStyle: CURSOR, lineWidth: 2 });
    pen.strokeRect(side * cursor[0] + 0.5, side * cursor[1] + 0.5, side, side);
  }
}
