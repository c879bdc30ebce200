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
import type { Studio } from "../stage/studio.js";
import { brushCircle, Drawing, SERIF } from "./drawing.js";
import type { SceneModule } from "./exhibit.js";
import { addDaylight, addOcclusion } from "./room/daylight.js";
import {
  createBooks,
  createCushion,
  createLantern,
  createLemons,
  createPottery,
  createThrow,
} from "./room/furnishings.js";
import {
  BENCH,
  CABINET,
  createCabinet,
  createChair,
  createFrame,
  createTable,
  SEAT_HEIGHT,
  TABLE,
} from "./room/furniture.js";
import { createBranches } from "./room/greenery.js";
import { addShell, ROOM, WINDOW } from "./room/shell.js";
import { Subject } from "./subject.js";

// prettier-ignore
const RECIPES = {
  floor: { surface: "wood", species: "whiteOak", finishedColor: "#a48b6f", cut: "rift", gloss: 0.4, luster: 0.3, boardPattern: "herringbone", bevel: 0.001, boardVariation: 0.3 },
  table: { surface: "wood", species: "whiteOak", finishedColor: "#b09470", boardWidth: 0.164, seed: 3 },
  chair: { surface: "wood", species: "beech", finish: "varnish", finishedColor: "#4a2a18", gloss: 0.7, construction: "solid" },
  cabinet: { surface: "wood", species: "walnut", finish: "wax", finishedColor: "#624a38", construction: "veneer" },
  frame: { surface: "wood", species: "whiteOak", finishedColor: "#b5946c" },
  cushion: { surface: "cloth", fabric: "canvas", ...CLOTH_PATTERNS.boldStripe, transmission: "off" },
  throw: { surface: "cloth", fabric: "ribKnit", color: "#787a64", threadPitch: 0.0045, transmission: "off" },
  lantern: { surface: "paper", transmission: "on", formation: 0.9 },
} satisfies Record<string, SurfaceRecipe>;

const CABINET_AT = new Vector3(1.0, 0, ROOM.back - CABINET.depth / 2 - 0.03);
const TABLE_AT = new Vector3(-0.52, 0, 0.1);
const BENCH_AT = new Vector3(-0.4, 0, -0.52);
const CHAIR_AT = new Vector3(0.56, 0, -0.02);
const CHAIR_TURN = 0.15;
const LANTERN_AT = new Vector3(TABLE_AT.x + 0.2, 1.74, TABLE_AT.z);
const PICTURE = { width: 0.56, height: 0.72 };
const CARD_AT = TABLE_AT.add(new Vector3(0.13, TABLE.top + 0.046, -0.08));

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

/** The things that are of none of our materials. */
function addOrnaments(studio: Studio): Mesh[] {
  const { scene } = studio;
  const [{ vase, bowl }, lemons, books] = [createPottery(scene), createLemons(scene), createBooks(scene)];
  const glazed = (mesh: Mesh, color: string, roughness: number): void => {
    mesh.material = Object.assign(studio.paint(mesh.name, color), { roughness });
  };
  glazed(vase, "#d8cfbd", 0.6);
  glazed(bowl, "#4c574f", 0.35);
  glazed(lemons, "#dcb232", 0.45);
  glazed(books.pages, "#e8e0cc", 0.9);
  ["#37423c", "#cfc5b0", "#8f5238"].forEach((color, at) => glazed(books.covers[at], color, 0.7));
  const branches = createBranches(studio, [[-0.36, 0.5, -0.05], [-0.12, 0.72, 0.02], [0.1, 0.55, -0.14], [0.26, 0.36, 0], [-0.2, 0.3, -0.2]], 0.062); // prettier-ignore
  branches.position.y = 0.24;
  stand([vase, branches], CABINET_AT.add(new Vector3(-0.46, CABINET.top, 0)));
  stand([books.pages, ...books.covers], CABINET_AT.add(new Vector3(0.42, CABINET.top, -0.02)));
  stand([bowl, lemons], TABLE_AT.add(new Vector3(0.062, TABLE.top, 0.06)));
  return [vase, branches, bowl, lemons, books.pages, ...books.covers];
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
    const [table, bench] = [TABLE, BENCH].map((size) => createTable(size, scene));
    const [chair, cabinet] = [createChair(scene), createCabinet(scene)];
    stand([table], TABLE_AT);
    stand([bench], BENCH_AT, 0.04);
    stand([cabinet.body, ...cabinet.doors, cabinet.knobs], CABINET_AT);
    cabinet.knobs.material = Object.assign(studio.paint("brass", "#c9a45c"), { metallic: 1, roughness: 0.35 });
    const ornaments = addOrnaments(studio);

    const cushion = createCushion(0.38, 0.17, scene);
    cushion.rotation.set(-1.02, 0.14, 0.12);
    cushion.position.set(0, SEAT_HEIGHT + 0.135, 0.06);
    stand([chair, cushion], CHAIR_AT, CHAIR_TURN);
    const [top, front] = [BENCH.top, -BENCH.depth / 2];
    const blanket = createThrow(0.42, [[top - 0.37, front - 0.02], [top - 0.18, front - 0.012], [top - 0.04, front - 0.008], [top + 0.002, front + 0.03], [top, 0], [top + 0.002, -front - 0.03], [top - 0.04, 0.008 - front], [top - 0.24, 0.012 - front]], scene); // prettier-ignore
    stand([blanket], BENCH_AT.add(new Vector3(-0.2, 0, 0)), 0.04);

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
      color: "#ebe2d0",
      hem: "plain",
      creases: 0.1,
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
        stock: "cottonRag",
        color: "#31413c",
        width: 0.15,
        height: 0.105,
        artwork,
        ink: "foil",
        impression: 0.6,
        bow: 0.08,
        edges: "cut",
        transmission: "off",
      },
      scene,
    );
    // It leans on the bowl.
    card.mesh.rotation.x = 0.52;
    stand([card.mesh], CARD_AT, -0.45);

    const ink = new Drawing("ink", 700, 900, scene).paint((pen, width, height) =>
      brushCircle(pen, width / 2, 0.46 * height, 0.27 * width),
    );
    const picture = createSheet(
      "picture",
      { stock: "watercolor", color: "#eee6d4", ...PICTURE, artwork: ink, bow: 0, edges: "cut", transmission: "off" },
      scene,
    );
    const frame = createFrame(PICTURE.width, PICTURE.height, scene);
    stand([picture.mesh, frame], new Vector3(CABINET_AT.x + 0.12, 1.52, ROOM.back - 0.016));

    const meshes = {
      floor: [floor],
      table: [table, bench],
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
      bench,
      chair,
      cabinet.body,
      ...cabinet.doors,
      cabinet.knobs,
      ...ornaments,
      cushion,
      blanket,
      lantern.shade,
      curtains.mesh,
      card.mesh,
    ];
    addDaylight(studio, [walls, trim, ceiling], [...standing, frame], curtains.mesh);
    picture.mesh.receiveShadows = true;
    studio.restOn(floor, [table, bench, chair, cabinet.body, curtains.mesh]);
    // The glow casts no shadow of its own.
    Object.assign(floor.material ?? {}, { ambientTextureImpactOnAnalyticalLights: 1, ambientTextureStrength: 1.45 });
    const occlusion = addOcclusion(scene, [curtains.mesh, ...curtains.mesh.getChildMeshes()]);
    return {
      views: {
        room: { target: [0.08, 1, 0.35], distance: 5.5, heading: 27, elevation: 4 },
        wood: {
          target: [TABLE_AT.x + 0.6, TABLE.top - 0.01, TABLE_AT.z - 0.34],
          distance: 0.32,
          heading: 48,
          elevation: 28,
        },
        cloth: {
          target: [BENCH_AT.x - 0.2, BENCH.top - 0.02, BENCH_AT.z - 0.16],
          distance: 0.2,
          heading: -2,
          elevation: 22,
        },
        paper: { target: CARD_AT.asArray(), distance: 0.21, heading: 44, elevation: 22 },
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
          parameter: { ...CURTAIN_PARAMETERS.open, default: 0.55 },
          apply: (open: number) => (curtains.open = open),
        },
      },
      update: (time) => curtains.update(time),
    };
  },
};
