/** Runs in the page: the recipes that draw a pixel that is no number, or nothing. */
export async function withBadPixels(stage, surface, recipes) {
  // Floats, which keep a NaN, before any tone curve could hide one.
  const target = new B.RenderTargetTexture("floats", 32, stage.scene, {
    type: B.Constants.TEXTURETYPE_HALF_FLOAT,
    samplingMode: B.Texture.NEAREST_SAMPLINGMODE,
  });
  stage.scene.imageProcessingConfiguration.applyByPostProcess = true;
  stage.scene.clearColor = new B.Color4(0, 0, 0, 0);
  stage.camera.outputRenderTarget = target;
  // The corner of a box, from near enough that its three faces fill the frame.
  const board = stage.board({ height: 0.1 });
  stage.key.direction.set(-0.5, -0.7, 0.4);
  const faulty = [];
  for (const [at, recipe] of recipes.entries()) {
    N.applySurface(board, { surface, ...recipe });
    stage.orbit(at % 2 ? 0.01 : 0.06, 35, -45, [0.2, 0.05, -0.075]);
    await stage.ready();
    stage.draw();
    const read = await target.readPixels();
    const pixels = read instanceof Uint16Array ? Float32Array.from(read, B.FromHalfFloat) : read;
    const isBad = (_, at) => {
      const rgba = pixels.subarray(4 * at, 4 * at + 4);
      return !rgba.every((value) => value >= 0 && value < 100) || rgba[0] + rgba[1] + rgba[2] === 0;
    };
    const bad = Array.from({ length: pixels.length / 4 }).filter(isBad).length;
    if (bad > 0) faulty.push({ recipe, bad });
  }
  return faulty;
}
