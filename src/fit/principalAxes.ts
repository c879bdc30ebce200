const JACOBI_SWEEPS = 6;

/** The eigenvectors of a symmetric 3 × 3 matrix, which is left with its eigenvalues. They stay a rotation of the mesh's axes. */
export function principalAxes(matrix: number[]): number[] {
  const axes = [1, 0, 0, 0, 1, 0, 0, 0, 1];
  for (let step = 0; step < 3 * JACOBI_SWEEPS; step++) {
    const p = (step + 1) % 3;
    const q = (step + 2) % 3;
    if (!(Math.abs(matrix[3 * p + q]) > 1e-9 * (matrix[4 * p] + matrix[4 * q]))) continue;
    const angle = Math.atan((2 * matrix[3 * p + q]) / (matrix[4 * p] - matrix[4 * q])) / 2;
    const cosine = Math.cos(angle);
    const sine = Math.sin(angle);
    const turn = (values: number[], first: number, second: number): void => {
      const before = values[first];
      values[first] = cosine * before + sine * values[second];
      values[second] = cosine * values[second] - sine * before;
    };
    for (let at = 0; at < 3; at++) turn(axes, 3 * p + at, 3 * q + at);
    for (let at = 0; at < 3; at++) turn(matrix, 3 * p + at, 3 * q + at);
    for (let at = 0; at < 3; at++) turn(matrix, 3 * at + p, 3 * at + q);
  }
  return axes;
}
