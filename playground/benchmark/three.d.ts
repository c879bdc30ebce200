// three.js ships no types. These cover what threeRig.ts uses.
declare module "three/webgpu" {
  export const RepeatWrapping: number;
  export const LinearFilter: number;
  export const LinearMipmapLinearFilter: number;
  interface Triple {
    set(x: number, y: number, z: number): Triple;
    negate(): Triple;
  }
  class Object3D {
    position: Triple;
    scale: Triple;
    visible: boolean;
    children: Object3D[];
    add(...children: Object3D[]): void;
    lookAt(x: number, y: number, z: number): void;
  }
  export class Scene extends Object3D {}
  export const PerspectiveCamera: new (fov: number, aspect: number, near: number, far: number) => Object3D;
  export const DirectionalLight: new (color: number, intensity: number) => Object3D;
  export const HemisphereLight: new (sky: number, ground: number, intensity: number) => Object3D;
  export const BoxGeometry: new (width: number, height: number, depth: number) => object;
  export const Mesh: new (geometry: object, material: object) => Object3D;
  export const DataTexture: new (texels: Uint8Array, width: number, height: number) => object;
  export const MeshPhysicalMaterial: new (options: object) => object;
  export class WebGPURenderer {
    constructor(options: { canvas: HTMLCanvasElement });
    backend: { device: GPUDevice };
    init(): Promise<void>;
    setSize(width: number, height: number, updateStyle: boolean): void;
    render(scene: Scene, camera: Object3D): void;
    dispose(): void;
  }
}

declare module "three/addons/materials/WoodNodeMaterial.js" {
  export const WoodNodeMaterial: { fromPreset(genus: string, finish: string): object };
}
