import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import "@babylonjs/core/Culling/ray.js";
import { PointerEventTypes } from "@babylonjs/core/Events/pointerEvents.js";
import { Lerp, NormalizeRadians } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Exhibit, View } from "../scenes/exhibit.js";

const DEGREE = Math.PI / 180;
const LENS = 30 * DEGREE;
/** Views are composed for this shape of frame. A narrower one keeps their width. */
const COMPOSED_ASPECT = 1.3;
const CLOSEST = 0.03;
const MACRO_DISTANCE = 0.06;
/** The share of the way that a glide covers in a second is 1 − e^−this. */
const GLIDE_RATE = 5;
const SWAY = { reach: 3 * DEGREE, rate: 0.22 };

/** The visitor's camera. It glides to a view, and sways there until they take hold of it. */
export class Orbit {
  readonly camera: ArcRotateCamera;
  /** Called when the visitor takes the camera away from its view. */
  onLeft = (): void => undefined;
  private goal: View | null = null;
  private hasArrived = false;
  private hasMoved = false;
  private place = "";

  constructor(scene: Scene, { closesInOnClick, headings }: Pick<Exhibit, "closesInOnClick" | "headings">) {
    const camera = (this.camera = new ArcRotateCamera("orbit", 0, 1, 1, Vector3.Zero(), scene));
    camera.lowerRadiusLimit = CLOSEST;
    if (headings) {
      [camera.lowerAlphaLimit, camera.upperAlphaLimit] = headings.map((heading) => (heading - 90) * DEGREE);
      camera.upperBetaLimit = Math.PI / 2;
    }
    camera.wheelDeltaPercentage = 0.02;
    camera.useNaturalPinchZoom = true;
    camera.inertia = camera.panningInertia = 0.8;
    camera.attachControl();
    camera.onViewMatrixChangedObservable.add(() => (this.hasMoved = true));
    scene.onKeyboardObservable.add(() => (this.goal = null));
    scene.onPointerObservable.add(({ type }) => {
      if (type === PointerEventTypes.POINTERDOWN || type === PointerEventTypes.POINTERWHEEL) this.goal = null;
      if (type === (closesInOnClick ? PointerEventTypes.POINTERTAP : PointerEventTypes.POINTERDOUBLETAP))
        this.closeIn(scene.pick(scene.pointerX, scene.pointerY).pickedPoint);
    });
  }

  goTo(view: View): void {
    this.goal = view;
  }

  /** Returns whether the camera has moved since the last call. */
  advance(time: number, step: number, isStill: boolean): boolean {
    const { camera, goal } = this;
    if (goal) {
      const share = isStill || !this.hasArrived ? 1 : 1 - Math.exp(-GLIDE_RATE * step);
      const sway = isStill ? 0 : SWAY.reach * Math.sin(SWAY.rate * time);
      camera.alpha += share * NormalizeRadians((goal.heading - 90) * DEGREE + sway - camera.alpha);
      camera.beta = Lerp(camera.beta, (90 - goal.elevation) * DEGREE, share);
      camera.radius = Lerp(camera.radius, goal.distance, share);
      Vector3.LerpToRef(camera.target, Vector3.FromArray(goal.target), share, camera.target);
      this.hasArrived = true;
      if (isStill) this.goal = null;
    }
    // Only the visitor's hand moves a camera that has no goal.
    const place = String([camera.alpha, camera.beta, camera.radius, camera.target]);
    if (!goal && place !== this.place) this.onLeft();
    this.place = place;
    const narrowing = Math.max(COMPOSED_ASPECT / camera.getEngine().getAspectRatio(camera), 1);
    camera.fov = 2 * Math.atan(narrowing * Math.tan(LENS / 2));
    camera.minZ = camera.radius / 20;
    camera.maxZ = 50 + 10 * camera.radius;
    camera.panningSensibility = 6000 / camera.radius;
    const { hasMoved } = this;
    this.hasMoved = false;
    return hasMoved;
  }

  private closeIn(point: Vector3 | null): void {
    if (!point) return;
    const { alpha, beta } = this.camera;
    this.onLeft();
    this.goal = {
      target: point.asArray(),
      distance: MACRO_DISTANCE,
      heading: alpha / DEGREE + 90,
      elevation: 90 - beta / DEGREE,
    };
  }
}
