import { ENGINES } from "../support/browser.js";
import { runOnBoth as run } from "../support/lab.js";
import { CLEARLY, SURFACES } from "../support/surfaces.js";

describe.each(ENGINES)("on %s", (engine) => {
  describe.each(SURFACES)("$plugin", (surface) => {
    test("gives one picture whether it is added before the first frame, after it, or once frozen", async () => {
      const seen = await run(
        engine,
        async (stage, { plugin, first }) => {
          const board = stage.board();
          new N[plugin](board.material, first);
          const early = await stage.shot();
          board.material = stage.material();
          const bare = await stage.shot();
          new N[plugin](board.material, first);
          const late = await stage.shot();
          board.material = stage.material();
          board.material.freeze();
          await stage.shot();
          new N[plugin](board.material, first);
          const frozen = await stage.shot();
          return [bare, late, frozen].map((picture) => picture.differenceFrom(early));
        },
        surface,
      );
      expect(seen[0]).toBeGreaterThan(CLEARLY);
      expect(seen.slice(1)).toEqual([0, 0]);
    });

    test("survives clone() and JSON, and the clone is its own", async () => {
      const seen = await run(
        engine,
        async (stage, { plugin, first, second }) => {
          const board = stage.board();
          const original = board.material;
          new N[plugin](original, { ...first, color: new B.Color3(0.4, 0.2, 0.1) });
          const expected = await stage.shot();
          const differenceWith = async (material) => {
            board.material = material;
            return (await stage.shot()).differenceFrom(expected);
          };
          const clone = original.clone("clone");
          const cloned = await differenceWith(clone);
          const parsed = await differenceWith(
            B.Material.Parse(JSON.parse(JSON.stringify(original.serialize())), stage.scene, ""),
          );
          N.getSurface(clone).recipe = second;
          const changed = await differenceWith(clone);
          clone.dispose();
          return { cloned, parsed, changed, original: await differenceWith(original) };
        },
        surface,
      );
      expect(seen).toMatchObject({ cloned: 0, parsed: 0, original: 0 });
      expect(seen.changed).toBeGreaterThan(CLEARLY);
    });

    test.each([false, true])(
      "a change shows in the next frame on every mesh, with no compile (frozen: %s)",
      async (frozen) => {
        const seen = await run(
          engine,
          async (stage, { plugin, first, second }, frozen) => {
            const boards = [-0.201, 0.201].map((x) =>
              Object.assign(stage.board(), { position: new B.Vector3(x, 0, 0) }),
            );
            const { material } = boards[0];
            boards[1].material = material;
            const surface = new N[plugin](material, first);
            if (frozen) material.freeze();
            await stage.shot();
            const before = await stage.shot();
            const compiles = stage.countNewPrograms();
            surface.recipe = second;
            const after = await stage.frame();
            surface.seed = 9;
            const reseeded = await stage.frame();
            const halves = [0, 0.5].map((left) =>
              [after, before].map((picture) => picture.crop(left, 0, left + 0.5, 1)),
            );
            const result = {
              halves: halves.map(([a, b]) => a.differenceFrom(b)),
              reseeded: reseeded.differenceFrom(after),
              compiles: compiles.count,
            };
            boards[0].material = boards[1].material = new N[plugin](stage.material(), surface.recipe).material;
            return { ...result, fromFresh: (await stage.shot()).differenceFrom(reseeded) };
          },
          surface,
          frozen,
        );
        expect(seen).toMatchObject({ compiles: 0, fromFresh: 0 });
        expect(Math.min(...seen.halves)).toBeGreaterThan(CLEARLY);
        expect(seen.reseeded).toBeGreaterThan(0.5);
      },
    );

    test("hides what the material was, and gives it back exactly", async () => {
      const seen = await run(
        engine,
        async (stage, { plugin, first }) => {
          const board = stage.board();
          new N[plugin](board.material, first);
          const onPlain = await stage.shot();

          const texture = B.RawTexture.CreateRGBATexture(
            Uint8Array.from({ length: 64 }, (_, at) => 90 + ((at * 53) % 160)),
            4,
            4,
            stage.scene,
          );
          const material = stage.material({
            albedoColor: B.Color3.Green(),
            metallic: 0.8,
            roughness: 0.3,
            alpha: 0.6,
            metallicF0Factor: 0.1,
          });
          Object.assign(material, {
            albedoTexture: texture,
            bumpTexture: texture,
            metallicTexture: texture,
            emissiveTexture: texture,
          });
          material.emissiveColor = B.Color3.Gray();
          for (const lobe of ["sheen", "clearCoat", "anisotropy", "iridescence"]) material[lobe].isEnabled = true;
          material.subSurface.isTranslucencyEnabled = true;
          board.material = material;
          material.freeze();
          const old = await stage.shot();
          const state = () =>
            JSON.stringify([
              material.serialize(),
              board.getVerticesDataKinds(),
              material.needAlphaBlendingForMesh(board),
            ]);
          N.getSurface(stage.scene.materials[0]).dispose();
          const oldState = state();

          const surface = new N[plugin](material, first);
          const hidden = (await stage.shot()).differenceFrom(onPlain);
          surface.isEnabled = false;
          const disabled = (await stage.shot()).differenceFrom(old);
          surface.isEnabled = true;
          const enabled = (await stage.shot()).differenceFrom(onPlain);
          surface.dispose();
          return {
            hidden,
            disabled,
            enabled,
            disposed: (await stage.shot()).differenceFrom(old),
            sameState: state() === oldState,
          };
        },
        surface,
      );
      expect(seen).toEqual({ hidden: 0, disabled: 0, enabled: 0, disposed: 0, sameState: true });
    });

    test("keeps its picture while Babylon's lobes are toggled", async () => {
      const differences = await run(
        engine,
        async (stage, { plugin, first }) => {
          const { material } = stage.board();
          const surface = new N[plugin](material, first);
          const expected = await stage.shot();
          const switches = [
            ...["sheen", "clearCoat", "anisotropy", "iridescence"].map((lobe) => [material[lobe], "isEnabled"]),
          ];
          switches.push([material.subSurface, "isTranslucencyEnabled"], [material.subSurface, "isRefractionEnabled"]);
          const differences = [];
          for (const [lobe, flag] of switches) {
            for (const value of [true, false]) {
              lobe[flag] = value;
              await stage.frame();
              differences.push((await stage.shot()).differenceFrom(expected));
            }
          }
          for (let flip = 0; flip < 4; flip++) {
            surface.isEnabled = !surface.isEnabled;
            await stage.frame();
          }
          return [...differences, (await stage.shot()).differenceFrom(expected)];
        },
        surface,
      );
      expect(Math.max(...differences)).toBe(0);
    });
  });

  test("one material goes from wood to cloth and back, and a disposed plugin is not copied", async () => {
    const seen = await run(engine, async (stage) => {
      const board = stage.board();
      const { material } = board;
      const bare = await stage.shot();
      const first = new N.WoodPlugin(material);
      const wood = await stage.shot();
      first.dispose();
      new N.ClothPlugin(material);
      const cloth = await stage.shot();
      const second = new N.WoodPlugin(material);
      first.set({ species: "charred" });
      first.isEnabled = true;
      const again = await stage.shot();
      second.dispose();
      board.material = material.clone("clone");
      const names = Object.keys(material.serialize().plugins).filter((name) => /Wood|Cloth/.test(name));
      return {
        cloth: cloth.differenceFrom(wood),
        again: again.differenceFrom(wood),
        clone: (await stage.shot()).differenceFrom(bare),
        names,
      };
    });
    expect(seen).toMatchObject({ again: 0, clone: 0, names: [] });
    expect(seen.cloth).toBeGreaterThan(CLEARLY);
  });

  test("ten woods on screen share one program, and all differ", async () => {
    const seen = await run(engine, async (stage) => {
      // These have structures of their own.
      const species = N.WOOD_PARAMETERS.species.choices.filter(
        (name) => !/kuri|charred|curly|mahogany|sugi|hinoki|pine/.test(name),
      );
      const boards = Array.from({ length: 10 }, (_, at) => {
        const board = stage.board({ width: 0.04, depth: 0.3 });
        board.position.x = 0.04 * (at - 4.5);
        new N.WoodPlugin(board.material, {
          species: species[at % species.length],
          finish: at < species.length ? "oil" : "urushi",
        });
        return board;
      });
      stage.orbit(0.4 / 1.5 / 2 / Math.tan(stage.camera.fov / 2), 89.9);
      const picture = await stage.shot();
      const strips = boards.map((_, at) => picture.crop(at / 10 + 0.02, 0.2, at / 10 + 0.08, 0.8));
      const differences = strips.flatMap((strip, at) =>
        strips.slice(0, at).map((other) => strip.differenceFrom(other)),
      );
      return {
        programs: new Set(boards.map((board) => board.subMeshes[0].effect)).size,
        least: Math.min(...differences),
      };
    });
    expect(seen.programs).toBe(1);
    expect(seen.least).toBeGreaterThan(CLEARLY);
  });

  test("a plain material beside a surface is untouched", async () => {
    const difference = await run(engine, async (stage) => {
      const [left, right] = [-0.2, 0.2].map((x) => Object.assign(stage.board(), { position: new B.Vector3(x, 0, 0) }));
      Object.assign(left.material, { metallic: 0, roughness: 0.5 });
      const before = await stage.shot();
      new N.ClothPlugin(right.material);
      const after = await stage.shot();
      return [0, 0.55].map((from) =>
        after.crop(from, 0, from + 0.45, 1).differenceFrom(before.crop(from, 0, from + 0.45, 1)),
      );
    });
    expect(difference[0]).toBe(0);
    expect(difference[1]).toBeGreaterThan(CLEARLY);
  });

  test("a serialized scene comes back with the same picture", async () => {
    const difference = await run(engine, async (stage) => {
      const boards = ["wood", "cloth", "paper"].map((surface, at) => {
        const board = Object.assign(stage.board({ width: 0.04 }), { name: surface, id: surface });
        board.position.x = 0.04 * (at - 1);
        N.applySurface(board, { surface, seed: 5 });
        return board;
      });
      const before = await stage.shot();
      const { meshes, materials, geometries } = B.SceneSerializer.Serialize(stage.scene);
      const text = JSON.stringify({ meshes, materials, geometries });
      for (const board of boards) board.dispose(false, true);
      await B.AppendSceneAsync(new File([text], "scene.babylon"), stage.scene);
      return (await stage.shot()).differenceFrom(before);
    });
    expect(difference).toBe(0);
  });

  test("an Animation drives a parameter", async () => {
    const seen = await run(engine, async (stage) => {
      const paper = new N.PaperPlugin(stage.board().material, { color: B.Color3.Red() });
      const animation = new B.Animation("dye", "color", 30, B.Animation.ANIMATIONTYPE_COLOR3);
      animation.setKeys([B.Color3.Red(), B.Color3.Blue()].map((value, at) => ({ frame: 30 * at, value })));
      const before = await stage.shot();
      const playing = stage.scene.beginDirectAnimation(paper, [animation], 0, 30);
      playing.goToFrame(30);
      playing.stop();
      return [before.meanColor, (await stage.frame()).meanColor];
    });
    expect(seen[0][0]).toBeGreaterThan(2 * seen[0][2]);
    expect(seen[1][2]).toBeGreaterThan(2 * seen[1][0]);
  });
});
