import "@babylonjs/core/Engines/Extensions/engine.dynamicTexture.js";
import { DynamicTexture } from "@babylonjs/core/Materials/Textures/dynamicTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";

export const SERIF = '"Iowan Old Style", Palatino, Georgia, serif';

/** A clear canvas as a texture, and a way to paint it afresh. */
export class Drawing {
  readonly texture: DynamicTexture;

  constructor(name: string, width: number, height: number, scene: Scene) {
    this.texture = new DynamicTexture(name, { width, height }, scene);
  }

  paint(draw: (pen: CanvasRenderingContext2D, width: number, height: number) => void): DynamicTexture {
    const pen = this.texture.getContext() as CanvasRenderingContext2D;
    const { width, height } = this.texture.getSize();
    pen.clearRect(0, 0, width, height);
    pen.save();
    pen.textAlign = "center";
    draw(pen, width, height);
    pen.restore();
    this.texture.update();
    return this.texture;
  }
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
