import { PointerEventTypes } from "@babylonjs/core/Events/pointerEvents.js";
import { PointLight } from "@babylonjs/core/Lights/pointLight.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import {
  applySurface,
  CLOTH_PATTERNS,
  createCurtain,
  createSheet,
  CURTAIN_PARAMETERS,
  getSurface,
  type SurfaceRecipe,
} from "babylonjs-natural-materials";
import { inWords } from "../controls/dom.js";
import { brushCircle, Drawing, SERIF } from "./drawing.js";
import type { SceneModule } from "./exhibit.js";
import { addDaylight, addOcclusion } from "./room/daylight.js";
import { createCushion, createLantern, createPottery, createThrow } from "./room/furnishings.js";
import { CABINET, createCabinet, createChair, createFrame, createTable, SEAT_HEIGHT, TABLE } from "./room/furniture.js";
import { addShell, ROOM, WINDOW } from "./room/shell.js";
import { Subject } from "./subject.js";

// prettier-ignore
const RECIPES = {
  floor: { surface: "wood", species: "whiteOak", finishedColor: "#a88a68", cut: "rift", gloss: 0.15, luster: 0.3, boardPattern: "herringbone", bevel: 0.001, boardVariation: 0.3 },
  table: { surface: "wood", species: "whiteOak", finishedColor: "#c09c70", boardWidth: 0.164, seed: 3 },
  chair: { surface: "wood", species: "beech", finish: "varnish", finishedColor: "#4a2a18", gloss: 0.7, construction: "solid" },
  cabinet: { surface: "wood", species: "walnut", finish: "wax", finishedColor: "#6e4a2f", construction: "veneer" },
  frame: { surface: "wood", species: "whiteOak", finishedColor: "#b5946c" },
  cushion: { surface: "cloth", fabric: "canvas", ...CLOTH_PATTERNS.boldStripe, transmission: "off" },
  throw: { surface: "cloth", fabric: "ribKnit", color: "#a9805a", threadPitch: 0.0045, transmission: "off" },
  lantern: { surface: "paper", transmission: "on", formation: 0.9 },
} satisfies Record<string, SurfaceRecipe>;

const CABINET_AT = new Vector3(-0.42, 0, ROOM.back - CABINET.depth / 2 - 0.03);
const TABLE_AT = new Vector3(1.0, 0, 0.28);
const CHAIR_AT = new Vector3(-0.3, 0, -0.4);
const CHAIR_TURN = -0.95;
const LANTERN_AT = new Vector3(0.95, 1.66, 0.28);
const PICTURE = { width: 0.56, height: 0.72 };
const CARD_AT = new Vector3(0.85, TABLE.top + 0.0008, 0.1);

/** Moves meshes that were built about the origin, as one. */
function stand(meshes: readonly Mesh[], place: Vector3, turn = 0): void {
  const move = Matrix.RotationY(turn).setTranslation(place);
  for (const mesh of meshes) {
    mesh
      .computeWorldMatrix(true)
      .multiply(move)
      .decompose(undefined, (mesh.rotationQuaternion = new Quaternion()), mesh.position);
    mesh.computeWorldMatrix(true);
  }
}

function drawCard(pen: CanvasRenderingContext2D, width: number, height: number): void {
  pen.fillStyle = pen.strokeStyle = "#d9b25f";
  pen.font = `italic 190px ${SERIF}`;
  pen.fillText("At home", width / 2, 0.56 * height);
  pen.lineWidth = 8;
  pen.strokeRect(0.08 * width, 0.12 * height, 0.84 * width, 0.76 * height);
}

export const room: SceneModule = {
  id: "room",
  title: "Room",
  introduction:
    "Every wood, cloth and paper here is one line of code, and none is downloaded. Click anything to go close and change it.",

  build(studio, page) {
    const { scene } = studio;
    const { floor, walls, trim, ceiling } = addShell(studio);
    const [table, chair, cabinet, pottery] = [
      createTable(scene),
      createChair(scene),
      createCabinet(scene),
      createPottery(scene),
    ];
    stand([table], TABLE_AT);
    stand([cabinet.body, ...cabinet.doors, cabinet.knobs], CABINET_AT);
    stand([pottery], CABINET_AT.add(new Vector3(-0.48, CABINET.top, 0)));
    cabinet.knobs.material = Object.assign(studio.paint("brass", "#c9a45c"), { metallic: 1, roughness: 0.35 });
    pottery.material = Object.assign(studio.paint("stoneware", "#5f6b62"), { roughness: 0.38 });

    const cushion = createCushion(0.38, 0.17, scene);
    cushion.rotation.set(-1.13, 0, 0.1);
    cushion.position.set(0, SEAT_HEIGHT + 0.15, 0.085);
    stand([chair, cushion], CHAIR_AT, CHAIR_TURN);
    const [top, front] = [CABINET.top, -CABINET.depth / 2];
    const blanket = createThrow(0.36, [[top - 0.44, front - 0.012], [top - 0.2, front - 0.012], [top - 0.04, front - 0.008], [top + 0.002, front + 0.03], [top, front + 0.18], [top, front + 0.36]], scene); // prettier-ignore
    stand([blanket], CABINET_AT.add(new Vector3(0.33, 0, 0)));

    const lantern = createLantern(0.25, ROOM.height - LANTERN_AT.y, scene);
    stand([lantern.shade, lantern.ribs], LANTERN_AT);
    lantern.shade.material = Object.assign(studio.paint("lantern", "#ffffff"), { backFaceCulling: false });
    lantern.ribs.material = Object.assign(studio.paint("bamboo", "#b9a07a"), {
      emissiveColor: new Color3(0.3, 0.2, 0.1),
    });
    const bulb = new PointLight("bulb", LANTERN_AT, scene);
    Object.assign(bulb, { diffuse: new Color3(1, 0.78, 0.5), intensity: 0.35, includedOnlyMeshes: [lantern.shade] });

    const drape = {
      fabric: "fineLinen",
      color: "#e6dfd0",
      hem: "plain",
      panels: 2,
      width: 3.1,
      height: 2.5,
      wind: 0.35,
      autoUpdate: false,
    } as const;
    const curtains = createCurtain("curtains", drape, scene);
    stand([curtains.mesh], new Vector3(ROOM.left + 0.13, drape.height / 2 + 0.015, WINDOW.z), -Math.PI / 2);
    const artwork = new Drawing("foil", 1200, 840, scene).paint(drawCard);
    const card = createSheet(
      "card",
      {
        stock: "cardstock",
        color: "#1f3a34",
        width: 0.15,
        height: 0.105,
        artwork,
        ink: "foil",
        impression: 0.6,
        bow: 0.05,
        transmission: "off",
      },
      scene,
    );
    card.mesh.rotation.x = Math.PI / 2;
    stand([card.mesh], CARD_AT, -0.25);

    const ink = new Drawing("ink", 700, 900, scene).paint((pen, width, height) =>
      brushCircle(pen, width / 2, 0.46 * height, 0.27 * width),
    );
    const picture = createSheet(
      "picture",
      { stock: "watercolor", ...PICTURE, artwork: ink, bow: 0, edges: "cut", transmission: "off" },
      scene,
    );
    const frame = createFrame(PICTURE.width, PICTURE.height, scene);
    stand([picture.mesh, frame], new Vector3(CABINET_AT.x + 0.12, 1.48, ROOM.back - 0.016));

    const meshes = {
      floor: [floor],
      table: [table],
      frame: [frame],
      chair: [chair],
      cabinet: [cabinet.body],
      cushion: [cushion],
      throw: [blanket],
      lantern: [lantern.shade],
    };
    const dressed = (Object.keys(meshes) as (keyof typeof meshes)[]).map((name) => {
      const doors =
        name === "cabinet"
          ? applySurface(cabinet.doors, { ...RECIPES.cabinet, oneSheet: true, grainAxis: "y", boardWidth: 0.155 })
          : [];
      const plugins = [...applySurface(meshes[name], RECIPES[name]), ...doors];
      return { plugins, subject: new Subject(name, inWords(name), plugins) };
    });
    const things = [
      ...dressed,
      ...[curtains, card, picture].map((thing) => ({
        plugins: [thing.plugin],
        subject: new Subject(thing.mesh.name, inWords(thing.mesh.name), [thing]),
      })),
    ];
    scene.onPointerObservable.add(() => {
      const plugin = getSurface(scene.pick(scene.pointerX, scene.pointerY).pickedMesh?.material ?? null);
      const subject = things.find(({ plugins }) => plugins.some((each) => each === plugin))?.subject;
      if (subject) void page.change({ subject: subject.name }, { says: `${subject.label}.` });
    }, PointerEventTypes.POINTERTAP);

    const standing = [
      table,
      chair,
      cabinet.body,
      ...cabinet.doors,
      cabinet.knobs,
      pottery,
      cushion,
      blanket,
      lantern.shade,
      curtains.mesh,
      card.mesh,
    ];
    addDaylight(studio, [walls, trim, ceiling], [...standing, frame, picture.mesh], curtains.mesh);
    studio.restOn(floor, [table, chair, cabinet.body, curtains.mesh]);
    // The glow casts no shadow of its own.
    Object.assign(floor.material ?? {}, { ambientTextureImpactOnAnalyticalLights: 1, ambientTextureStrength: 1.35 });
    const occlusion = addOcclusion(scene);
    return {
      views: {
        room: { target: [-0.12, 1.02, 0.3], distance: 5.5, heading: 31, elevation: 5 },
        wood: {
          target: [TABLE_AT.x + 0.6, TABLE.top - 0.01, TABLE_AT.z - 0.34],
          distance: 0.32,
          heading: 48,
          elevation: 28,
        },
        cloth: {
          target: [CABINET_AT.x + 0.3, CABINET.top - 0.03, CABINET_AT.z - 0.22],
          distance: 0.2,
          heading: -2,
          elevation: 22,
        },
        paper: { target: CARD_AT.asArray(), distance: 0.2, heading: 40, elevation: 42 },
      },
      headings: [-5, 85],
      closesInOnClick: true,
      economize() {
        occlusion.dispose(true);
        for (const plugin of things.flatMap(({ plugins }) => plugins)) plugin.quality = "low";
      },
      objects: [curtains, card, picture],
      subjects: things.map(({ subject }) => subject),
      settings: {
        open: {
          parameter: { ...CURTAIN_PARAMETERS.open, default: 0.5 },
          apply: (open: number) => (curtains.open = open),
        },
      },
      update: (time) => curtains.update(time),
    };
  },
};
