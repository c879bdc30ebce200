const PATCHES = 12;
const BREAK = (20 * Math.PI) / 180;

/** The direction of the stripes in a part of a picture, as a doubled angle. */
function directionIn({ luma, width, height }) {
  let [cosine, sine] = [0, 0];
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1, at = y * width + 1; x < width - 1; x++, at++) {
      const [across, down] = [luma[at + 1] - luma[at - 1], luma[at + width] - luma[at - width]];
      cosine += across * across - down * down;
      sine += 2 * across * down;
    }
  }
  return Math.atan2(sine, cosine);
}

/** The share of neighboring patches, all on the cloth, between which the stripes turn by more than 20°. */
export function breaksIn(stage, picture) {
  const directions = Array.from({ length: PATCHES ** 2 }, (_, at) => {
    const [x, y] = [at % PATCHES, Math.floor(at / PATCHES)];
    const patch = picture.crop(...[x, y, x + 1, y + 1].map((edge) => edge / PATCHES));
    return stage.coverage(patch) === 1 ? directionIn(patch) : NaN;
  });
  const turns = directions
    .flatMap((own, at) => [(at + 1) % PATCHES ? directions[at + 1] - own : NaN, directions[at + PATCHES] - own])
    .filter(Number.isFinite);
  return {
    pairs: turns.length,
    share: turns.filter((turn) => Math.cos(turn) < Math.cos(2 * BREAK)).length / turns.length,
  };
}

/** The reddest part of a picture: its share of the pixels, its middle from the lower left in fractions, and its slant. */
export function redIn({ data, width, height }) {
  const points = [];
  for (let at = 0; at < data.length; at += 4)
    if (data[at] > 2 * data[at + 1] + 10)
      points.push([((at / 4) % width) + 0.5, height - Math.floor(at / 4 / width) - 0.5]);
  const meanOf = (valueOf) => points.reduce((sum, point) => sum + valueOf(...point), 0) / points.length;
  const [left, bottom] = [meanOf((x) => x), meanOf((_, y) => y)];
  const spread = meanOf((x, y) => (x - left) ** 2 - (y - bottom) ** 2);
  return {
    share: points.length / (width * height),
    middle: [left / width, bottom / height],
    angle: Math.atan2(2 * meanOf((x, y) => (x - left) * (y - bottom)), spread) / 2,
  };
}
