import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Body } from "./bends/body.js";
import { couldBeRod, straightenRod } from "./bends/rod.js";
import { acrossShell, isThinAndDeep, straightenShell } from "./bends/shell.js";
import { findSide, hasBentSide } from "./bends/sides.js";
import type { Straightened } from "./bends/straighten.js";
import { BlankData } from "./blankData.js";
import { findBlanks, type Members } from "./blanks.js";
import { measureBulks, type Bulk } from "./bulk.js";
import { withBoards } from "./carcass.js";
import { Facets } from "./facets.js";
import type { Fit } from "../fit.js";
import { FORMS } from "./forms.js";
import { findParts, Sets, type Groups, type WeldedGroups } from "../groups.js";
import { findMembers } from "./members.js";
import { findPlates } from "./plates.js";
import { matchSides } from "../sides.js";
import { findFaces, type Faces, type Triangles } from "../triangles.js";
import { findWalls } from "./walls.js";

/** The share of a box's area that lies square to its blank. */
const BOXY = 0.7;
/** Fewer faces than this make no bend. */
const FEWEST_BENT_FACES = 6;

/** A mesh's faces and how they meet. What few meshes need is worked out when one does. */
class Timber {
  readonly faces: Faces;
  readonly parts: WeldedGroups;
  readonly across: Int32Array;
  private readonly numbers: Uint32Array;
  private knownFacets: Facets | undefined;
  private knownPieces: Groups | undefined;

  constructor(triangles: Triangles) {
    this.faces = findFaces(triangles);
    this.parts = findParts(triangles);
    this.across = matchSides(this.faces.corners, this.parts.twin);
    this.numbers = new Uint32Array(this.parts.of.length);
  }

  get facets(): Facets {
    return (this.knownFacets ??= new Facets(this.faces, this.across));
  }

  /** The faces that share vertices, and so cannot be given different blanks. */
  get pieces(): Groups {
    return (this.knownPieces ??= new Sets(this.numbers.length).joinTriangles(this.faces.corners).groups());
  }

  bulksOf(members: Members): Bulk[] {
    return measureBulks(this.faces, this.across, members);
  }

  bodyOf(faces: Uint32Array): Body {
    return new Body(this.faces, faces, this.parts.twin, this.numbers);
  }
}

const isBoxy = ({ squareArea, area }: Bulk): boolean => squareArea > BOXY * area;

function straighten(timber: Timber, bulk: Bulk): Straightened | undefined {
  if (bulk.faces.length < FEWEST_BENT_FACES) return undefined;
  let body: Body | undefined;
  const across = isThinAndDeep(bulk) && acrossShell(timber.faces, timber.facets, bulk);
  const shell = across && straightenShell((body = timber.bodyOf(bulk.faces)), bulk, across);
  // A frame that is deep and square is rails, joined at its corners.
  const isRod = couldBeRod(bulk) && !(bulk.isCarcass && isBoxy(bulk));
  return shell || (isRod ? straightenRod(body ?? timber.bodyOf(bulk.faces), bulk) : undefined);
}

function straightenSide(timber: Timber, bulk: Bulk): Straightened | undefined {
  const faces = findSide(timber.faces, timber.across, timber.pieces, bulk);
  const across = Vector3.FromArray(bulk.blank.axes, 3 * bulk.blank.thinnest);
  return faces.length < FEWEST_BENT_FACES ? undefined : straightenShell(timber.bodyOf(faces), bulk, across);
}

function formOf(timber: Timber, bulk: Bulk): number {
  if (hasBentSide(timber.faces, bulk)) return FORMS.hollow;
  if (!isBoxy(bulk)) return 0;
  return FORMS.box + (bulk.isCarcass ? FORMS.hollow : 0);
}

function fitSolid(triangles: Triangles): Float32Array {
  const timber = new Timber(triangles);
  const { faces } = timber;
  const parts = { ...timber.parts, blanks: findBlanks(faces, timber.parts) };
  const partBulks = timber.bulksOf(parts);
  const plates = findPlates(
    timber,
    partBulks.filter(({ isCarcass }) => isCarcass),
  );
  const firstVertexOf = (bulk: Bulk): number => faces.corners[3 * bulk.faces[0]];
  const isPlates = (bulk: Bulk): boolean => plates.of[firstVertexOf(bulk)] >= 0;
  const members = partBulks.every(isPlates) ? parts : findMembers(faces, timber.across, parts, triangles);
  const memberBulks = members === parts ? partBulks : timber.bulksOf(members);
  const boards = withBoards(
    members,
    memberBulks.map((bulk) => bulk.isCarcass && !isPlates(bulk)),
    faces,
    parts,
    triangles,
  );
  const boardBulks = boards === members ? memberBulks : timber.bulksOf(boards);

  // Everything is straight, until it turns out to bend.
  const data = new BlankData(triangles.positions);
  data.setStraight(
    boards.of.map((board, vertex) => (plates.of[vertex] >= 0 ? boards.count + plates.of[vertex] : board)),
    [
      ...boardBulks.map((bulk) => ({ blank: bulk.blank, form: formOf(timber, bulk) })),
      ...plates.blanks.map((blank) => ({ blank, form: 0 })),
    ],
  );
  const welded = boardBulks.filter((bulk) => bulk.isCarcass && isBoxy(bulk) && !isPlates(bulk));
  data.setWalls(findWalls(faces, timber.parts.twin, welded));
  for (const bulk of memberBulks.filter((each) => !isPlates(each))) {
    const bent = hasBentSide(faces, bulk) ? straightenSide(timber, bulk) : straighten(timber, bulk);
    if (bent) data.setBent(bent, boards.of[firstVertexOf(bulk)]);
  }
  return data.data;
}

/** For a pattern that fills space; see blankData.ts. */
export const SOLID_FIT: Fit = { attributes: ["nmBlankPoint", "nmBlankRotation", "nmBlankSize"], compute: fitSolid };
