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
  // Until the compiler has optimized a function, it allocates even the numbers in it.
  for (let frame = 0; frame < 6000; frame++) update(frame);
  const before = performance.memory.usedJSHeapSize;
  for (let frame = 0; frame < 200; frame++) update(frame);
  const bytes = (performance.memory.usedJSHeapSize - before) / 200;
  return {
    "over ComputeNormals": Number(measure.median(ratios.slice(-9)).toFixed(2)),
    bytes: Math.round(bytes),
  };
}
