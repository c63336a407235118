import { Camera, Transform, font, pixels, tag } from 'tandem-engine';
import { Mesh, meshes, pbr, setMaterial, unlit } from 'tandem-engine/3d';
import { effects, getUniforms, quadShader, setUniforms, uniform } from 'tandem-engine/effects';
import { externalState } from 'tandem-engine/extend';
import { goToScene, openScenes, pushScene, scenes } from 'tandem-engine/scenes';
import { SheetSprite, gridSheet, sheets } from 'tandem-engine/sheets';
import { Theme, ui } from 'tandem-engine/ui';
import { describe, expect, test } from 'vitest';
import { resolveMaterial } from '../../../src/systems/3d/meshes/materials';
import { patch } from '../../support/patches';
import { FILES, bytesOf } from '../../support/text-fonts';

const Ring = tag('Ring');
const art = (options) => pixels({ width: 64, height: 16, data: new Uint8Array(4096) }, options);
const staged = (...names) => ({ plugins: [scenes(Object.fromEntries(names.map((name) => [name, {}])))] });
const sheetOf = (width) => ({ sheet: gridSheet(art(), { width, height: 16 }) });

test("what an added plugin's setup makes outlasts the open scene", async () => {
  const added = { name: 'added', setup: (world) => world.spawn(Ring) };
  const { load } = await patch(staged('a', 'b'), { plugins: [...staged('a', 'b').plugins, added] });
  const sim = await load();
  goToScene(sim.world, 'b');
  expect(sim.step(2).world.query(Ring).length).toBe(1);
});

describe('a plugin that is gone', () => {
  const before = {
    plugins: [sheets()],
    assets: sheetOf(16),
    setup: (world) => world.spawn(SheetSprite({ sheet: 'sheet' })),
  };

  test('is refused by name if the save uses it, and a hot reload drops its components', async () => {
    const { expectRefusal, hotReload } = await patch(before, { assets: sheetOf(16) });
    await expectRefusal('SheetSprite.*sheets');
    const { world } = await hotReload();
    expect([world.query(SheetSprite).length, world.query(Transform).length]).toEqual([0, 1]);
    await (await patch(staged('a'), {})).expectRefusal('Scenes.*scenes');
  });

  test('is no obstacle once migrate has dealt with it', async () => {
    const saves = { name: 'patched', version: 2, migrate: ({ components }) => delete components.SheetSprite };
    expect((await (await patch(before, { saves })).load()).world.query(Transform).length).toBe(1);
  });
});

test.each([
  [['title', 'level'], ['level']],
  [['title', 'pause'], ['title']],
])('a hot reload that leaves the scenes %j goes on in %j', async (left, open) => {
  const pause = (world) => pushScene(world, 'pause');
  const { world } = await (await patch(staged('level', 'pause'), staged(...left), pause)).hotReload();
  expect([openScenes(world), world.timeScale]).toEqual([open, 1]);
});

test('an asset is ready after it has become lazy, or has stopped being so', async () => {
  const game = (lazy) => ({ assets: { a: art({ lazy }), b: art({ lazy: !lazy }), c: art({ lazy }) } });
  const { load } = await patch(game(false), game(true), (world) => world.assets.release('b', 'c'));
  const { assets } = (await load()).world;
  expect(['a', 'b', 'c'].map((name) => assets.status(name))).toEqual(['ready', 'ready', 'unloaded']);
});

test("the UI's font is the running code's, unless the game has chosen one", async () => {
  const assets = Object.fromEntries(['a', 'b', 'c'].map((name) => [name, font(bytesOf(FILES.pixel))]));
  const fontAfter = async (play) => {
    const [before, after] = ['a', 'b'].map((name) => ({ assets, plugins: [ui({ font: name })] }));
    return (await (await patch(before, after, play)).load()).world.resource(Theme).font;
  };
  expect([await fontAfter(), await fontAfter((world) => (world.resource(Theme).font = 'c'))]).toEqual([
    'b',
    'c',
  ]);
});

const painted = (assets) => ({ plugins: [meshes()], assets, setup: (world) => world.spawn(Mesh) });
const paintOf = (world) => resolveMaterial(world, world.assets.code('paint'));

test('a changed material keeps the changes that its new shading takes', async () => {
  const change = (world) => setMaterial(world, 'paint', { roughness: 0.2, opacity: 0.5 });
  const { world } = await (
    await patch(painted({ paint: pbr() }), painted({ paint: unlit() }), change)
  ).load();
  expect(paintOf(world).opacity).toBe(0.5);
});

const shaded = (power) => ({
  plugins: [effects()],
  assets: {
    glow: quadShader(
      { file: 'glow.glsl', text: 'void fragment(inout Fragment f) {}' },
      { uniforms: { power } },
    ),
  },
});

const Story = externalState(
  'Story',
  { knot: '' },
  {
    create: (world) => ({ knot: 'start', knots: world.layers.map(({ name }) => name) }),
    save: ({ knot }) => ({ knot }),
    restore(story, { knot }) {
      if (!story.knots.includes(knot)) throw new Error(`There is no knot ${knot}.`);
      story.knot = knot;
    },
  },
);

test.each([
  {
    name: 'layer "far"',
    games: [{ layers: { far: {} } }, {}],
    play: (world) => world.spawn(Camera({ layers: ['far', 'world'] })),
    read: (world) => world.get(world.single(Camera), Camera).layers,
    left: ['world'],
  },
  {
    name: 'frame "3"',
    games: [16, 32].map((width) => ({ plugins: [sheets()], assets: sheetOf(width) })),
    play: (world) => world.spawn(SheetSprite({ sheet: 'sheet', frame: 3 })),
    read: (world) => world.get(world.single(SheetSprite), SheetSprite).frame,
    left: 0,
  },
  {
    name: 'image "rust"',
    games: [painted({ paint: pbr(), rust: art() }), painted({ paint: pbr() })],
    play: (world) => setMaterial(world, 'paint', { colorMap: 'rust', opacity: 0.5 }),
    read: (world) => paintOf(world).opacity,
    left: 0.5,
  },
  {
    name: 'uniform "power"',
    games: [shaded(uniform.float(1)), shaded(uniform.vec2([1, 2]))],
    play: (world) => setUniforms(world, 'glow', { power: 5 }),
    read: (world) => getUniforms(world, 'glow').power,
    left: [1, 2],
  },
  {
    name: 'Story.*no knot cave',
    games: [{ layers: { cave: {} } }, {}],
    play: (world) => (world.state(Story).knot = 'cave'),
    read: (world) => world.peekState(Story).knot,
    left: 'start',
  },
])('a save is refused for $name, which a hot reload drops', async ({ name, games, play, read, left }) => {
  const { expectRefusal, hotReload } = await patch(...games, play);
  await expectRefusal(name);
  expect(read((await hotReload()).world)).toEqual(left);
});
