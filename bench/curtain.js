/** The time of one whole update over that of Babylon's ComputeNormals on the panel, and the bytes that it allocates. */
export async function curtainUpdate(stage, fabric) {
  const curtain = N.createCurtain("curtain", { fabric, autoUpdate: false }, stage.scene);
  stage.orbit(4, 0);
  await stage.shot();
  const { positions, indices } = B.VertexData.ExtractFromMesh(curtain.mesh);
  const normals = new Float32Array(positions.length);
  const timeOf = (action) => {
    const start = performance.now();
    for (let frame = 0; frame < 20; frame++) action(frame);
    return performance.now() - start;
  };
  const update = (frame) => curtain.update(frame);
  const ratios = [];
  for (let round = 0; round < 60; round++) {
    ratios.push(timeOf(update) / timeOf(() => B.VertexData.ComputeNormals(positions, indices, normals)));
    await stage.frame();
  }
  const UPDATES = 1000;
  // Until the compiler has optimized a function, it allocates even the numbers in it.
  const rounds = Array.from({ length: 9 }, () => {
    const before = performance.memory.usedJSHeapSize;
    for (let frame = 0; frame < UPDATES; frame++) update(frame);
    return (performance.memory.usedJSHeapSize - before) / UPDATES;
  });
  const bytes = measure.median(rounds.slice(-5));
  return {
    "over ComputeNormals": Number(measure.median(ratios.slice(-9)).toFixed(2)),
    bytes: Math.round(bytes),
  };
}
