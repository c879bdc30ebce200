import "@babylonjs/core/Engines/Extensions/engine.dynamicTexture.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { DynamicTexture } from "@babylonjs/core/Materials/Textures/dynamicTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { AnySurfacePlugin } from "babylonjs-natural-materials";

export const SERIF = '"Iowan Old Style", Palatino, Georgia, serif';

/** Centered lines of text. The first one's `baseline`, and the `leading` to the next, are shares of the height. */
export interface Caption {
  readonly lines: readonly string[];
  readonly leading: number;
  readonly font: string;
  readonly color: string;
  readonly baseline: number;
}

type Draw = (pen: CanvasRenderingContext2D, width: number, height: number) => void;

const drawings = new WeakMap<BaseTexture, Drawing>();

/** A clear canvas as a texture, and a way to paint it afresh. Its caption is kept apart, so a snippet has it as text. */
export class Drawing {
  readonly texture: DynamicTexture;
  caption?: Caption;
  private draw: Draw = () => undefined;

  /** `type` is what it is best saved as. */
  constructor(
    name: string,
    width: number,
    height: number,
    scene: Scene,
    private readonly type = "image/png",
  ) {
    this.texture = new DynamicTexture(name, { width, height }, scene);
    drawings.set(this.texture, this);
  }

  static of(texture: BaseTexture): Drawing | undefined {
    return drawings.get(texture);
  }

  /** Has it carried in place of a texture that shows the same. */
  standFor(texture: BaseTexture): void {
    drawings.set(texture, this);
  }

  paint(draw: Draw, caption?: Caption): DynamicTexture {
    Object.assign(this, { draw, caption });
    const pen = this.texture.getContext() as CanvasRenderingContext2D;
    const { width, height } = this.texture.getSize();
    this.drawWith(pen);
    if (caption) {
      Object.assign(pen, { font: caption.font, fillStyle: caption.color, textAlign: "center" });
      caption.lines.forEach((line, at) =>
        pen.fillText(line, width / 2, (caption.baseline + at * caption.leading) * height),
      );
    }
    this.texture.update();
    return this.texture;
  }

  /** The picture without its caption. */
  toDataUrl(): string {
    const canvas = Object.assign(document.createElement("canvas"), this.texture.getSize());
    this.drawWith(canvas.getContext("2d") as CanvasRenderingContext2D);
    return canvas.toDataURL(this.type);
  }

  private drawWith(pen: CanvasRenderingContext2D): void {
    const { width, height } = this.texture.getSize();
    pen.clearRect(0, 0, width, height);
    pen.save();
    pen.textAlign = "center";
    this.draw(pen, width, height);
    pen.restore();
  }
}

/** The textures that a plugin has, by option. No recipe holds them. */
export function picturesOf(plugin: AnySurfacePlugin): [string, BaseTexture][] {
  return Object.keys(plugin.serialize().pictures ?? {}).map((name) => [name, Reflect.get(plugin, name)]);
}

/** A circle in one stroke of a brush, whose bristles run dry one by one. */
export function brushCircle(pen: CanvasRenderingContext2D, x: number, y: number, radius: number): void {
  const BRISTLES = 90;
  pen.lineCap = "round";
  pen.strokeStyle = "#1b1917";
  for (let bristle = 0; bristle < BRISTLES; bristle++) {
    const across = bristle / (BRISTLES - 1) - 0.5;
    const load = 0.5 + 0.5 * Math.sin(bristle * 12.9898) * Math.cos(bristle * 0.83);
    const end = 0.72 + 0.27 * load - 0.3 * across ** 2;
    const pointAt = (share: number): [number, number] => {
      const angle = 2.1 + 2 * Math.PI * share;
      const reach =
        radius * (1 + 0.025 * Math.sin(3 * angle) + across * (0.27 - 0.13 * share + 0.03 * Math.sin(9 * share)));
      return [x + reach * Math.cos(angle), y + 0.97 * reach * Math.sin(angle)];
    };
    for (let share = 0.07 * across ** 2; share < end; share += 0.005) {
      pen.lineWidth = radius * 0.016 * Math.max((end - share) / end, 0.08) ** 1.2;
      pen.beginPath();
      pen.moveTo(...pointAt(share));
      pen.lineTo(...pointAt(share + 0.005));
      pen.stroke();
    }
  }
}
