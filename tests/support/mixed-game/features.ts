// What random games are made of. Every feature of the engine has an entry here, with its plugins, its assets, and
// `edits`: things that a game might do at any moment. Each edit gets the world and a generator of random numbers.
import * as T from 'tandem-engine';
import * as D from 'tandem-engine/3d';
import * as B from 'tandem-engine/3d/physics';
import * as A from 'tandem-engine/audio';
import * as E from 'tandem-engine/effects';
import { MapLevel, ldtk, spawnedLevel } from 'tandem-engine/ldtk';
import { Translated, languages, setLanguage } from 'tandem-engine/language';
import * as L from 'tandem-engine/light';
import * as M from 'tandem-engine/motion';
import * as N from 'tandem-engine/navigation';
import { Emitter, Emitter3D, burst, particles } from 'tandem-engine/particles';
import * as W from 'tandem-engine/paths';
import * as P from 'tandem-engine/physics';
import { Draggable, DropZone, pointing } from 'tandem-engine/pointing';
import * as S from 'tandem-engine/scenes';
import { NineSlice, Parallax, SheetSprite, gridSheet, parallax, sheets } from 'tandem-engine/sheets';
import { deleteSlot, saveSlot, saveSlots } from 'tandem-engine/slots';
import { HighScores, recordScore, storage } from 'tandem-engine/storage';
import { MapCollider, MapLayer, Tilemap, setTile, spawnMap, tilemap, tilemaps } from 'tandem-engine/tiled';
import { MapBody, mapBodies } from 'tandem-engine/tiled/physics';
import * as U from 'tandem-engine/ui';
import { wav } from '../../browser/page/wav';
import { faceFile } from '../face-file';
import { armFile } from '../../fixtures/formats/every-plugin/spatial';
import { hdrFile } from '../hdr-files';
import { robotFile } from '../../../sandbox/examples/animation/robot';
import { WALL_RULES, entities, entity, intGrid, level as ldtkLevel, project } from '../ldtk-projects';
import { FILES, bytesOf } from '../text-fonts';
import { blank, mapJson, objectLayer, tileLayer, tileset, utf8 } from '../tiled-maps';

/** On whatever an edit may pick, to move, change or remove. */
export const Thing = T.tag('MixedThing');
export const Log = T.resource(
  'MixedLog',
  { heard: 0, onlineTicks: 0, level: 0.5, loud: false, notes: T.data([]) },
  { side: 'both' },
);
const Face = T.tag('MixedFace');
const Robot = T.tag('MixedRobot');
const Beep = T.event('MixedBeep');

const place = (random) => T.Transform({ x: random.range(-60, 60), y: random.range(-20, 60) });
const onFloor = (random) => T.Transform({ x: random.range(4, 14), z: random.range(4, 14) });
const spawn = (world, random, ...parts) => world.spawn(Thing, place(random), ...parts);
/** An edit of one entity that matches, if there is any. */
const onOne = (terms, edit) => (world, random) => {
  const found = world.query(...terms);
  if (found.length) edit(world, random.pick(found), random);
};
/** A system that counts these events, so that one which is lost or repeated shows in the state. */
const counting = (...types) =>
  function count(world) {
    for (const type of types) world.resource(Log).heard += world.events(type).length;
  };
function countOnline(world) {
  if (world.isOnline) world.resource(Log).onlineTicks++;
}
const isFree = (world, entity) =>
  ![P.RigidBody, P.Character, D.Walker, B.RigidBody3D, B.Character3D].some((kind) => world.has(entity, kind));
const ELL = [
  [0, 0],
  [24, 0],
  [24, 8],
  [8, 8],
  [8, 24],
  [0, 24],
];
const SLOPE = {
  objects: [
    {
      id: 1,
      x: 0,
      y: 0,
      polygon: [
        { x: 0, y: 16 },
        { x: 16, y: 16 },
        { x: 16, y: 0 },
      ],
    },
  ],
};

const level = () =>
  tilemap(
    utf8(
      mapJson(
        [
          tileLayer(['1......1', '1..22..1', '1....3.1', '11111111'], { id: 1 }),
          objectLayer([{ id: 1, type: 'coin', x: 20, y: 20, width: 8, height: 8 }], { id: 2 }),
        ],
        {
          tilesets: [
            tileset({
              tiles: [
                { id: 1, type: 'ledge' },
                { id: 2, objectgroup: SLOPE },
              ],
            }),
          ],
        },
      ),
    ),
    { files: { 'tiles.png': blank(64, 64) } },
  );

function mapFeature(plugins, solid) {
  const options = { with: [Thing, T.Transform({ x: -64, y: 32 })], layers: { Ground: [solid] } };
  const objects = { coin: (world, coin) => world.add(coin, Thing) };
  return {
    plugins: () => [tilemaps(), ...plugins()],
    assets: () => ({ level: level() }),
    edits: [
      (world) => world.query(Tilemap).length < 2 && spawnMap(world, 'level', { ...options, objects }),
      onOne([MapLayer, solid.component], (world, layer, random) =>
        setTile(world, layer, random.int(0, 7), random.int(0, 3), random.pick([null, 1, 2, 3])),
      ),
    ],
  };
}

/** Its ground has the name, size and tile numbers of the Tiled map's, so that any edit suits both. */
function rooms() {
  const def = {
    ...WALL_RULES,
    intGridValues: [{ value: 1 }, { value: 2, identifier: 'ledge' }, { value: 3 }],
  };
  const ground = intGrid(['1......1', '1..22..1', '1....3.1', '11111111'], {
    __identifier: 'Ground',
    __tilesetDefUid: 1,
    def,
  });
  const room = (name, worldX) =>
    ldtkLevel(name, [entities([entity('coin', name, 20, 20)]), ground], { worldX, pxWid: 128 });
  return ldtk(utf8(project([room('Hall', -128), room('Vault', 0)])), {
    files: { 'tiles.png': blank(64, 64) },
  });
}

const ldtkFeature = {
  plugins: () => [tilemaps(), T.collisions()],
  assets: () => ({ rooms: rooms() }),
  edits: [
    (world, random) => {
      const level = random.pick(['Hall', 'Vault']);
      const objects = { coin: (world, coin) => world.add(coin, Thing) };
      if (!spawnedLevel(world, 'rooms', level))
        spawnMap(world, 'rooms', { level, with: [Thing], layers: { Ground: [MapCollider] }, objects });
    },
    onOne([MapLevel, MapLayer, MapCollider], (world, layer, random) =>
      setTile(world, layer, random.int(0, 7), random.int(0, 3), random.pick([null, 1, 'ledge'])),
    ),
  ],
};

const withPhysics = () => P.physics({ scale: 16 });

export const FEATURES = {
  core: {
    assets: () => ({ late: T.pixels({ width: 1, height: 1, data: new Uint8Array(4) }, { lazy: true }) }),
    systems: [counting(Beep), { name: 'countSlowly', run: counting(Beep), when: T.every(0.2) }, countOnline],
    edits: [
      (world, random) => spawn(world, random, T.Sprite({ image: 'late' }), T.Velocity({ x: 20, spin: 1 })),
      (world, random) => spawn(world, random, T.Rectangle, T.Static, T.Lifetime({ seconds: random.next() })),
      (world, random) => spawn(world, random, world.isOnline ? T.Circle : T.Rectangle),
      (world, random) => spawn(world, random, T.Text({ text: `at ${world.tick}` })),
      (world, random) => (random.chance(0.7) ? world.assets.load('late') : world.assets.release('late')),
      (world, random) => world.timers.every(random.range(0.02, 0.3), Beep),
      (world, random) => world.timers.cancel(random.int(1, 4)),
      (world, random) => (world.timeScale = random.pick([0, 0.5, 1, 1, 2])),
      (world, random) => world.input.rebind('move', random.chance(0.5) ? ['KeyX'] : null),
      (world) => world.resource(Log).notes.push({ seen: new Set([world.input.pointer.x]) }),
      onOne([Thing], (world, entity) => world.despawn(entity)),
      onOne([Thing, T.Transform], (world, entity, random) =>
        world.teleport(entity, { x: random.range(-50, 50) }),
      ),
      onOne(
        [Thing, T.Transform],
        (world, entity) => world.isShared?.(entity) || (world.columns(T.Transform).y[entity] += 3),
      ),
      onOne([Thing], (world, entity, random) =>
        world.spawn(Thing, T.childOf(entity), place(random), T.Circle),
      ),
    ],
  },
  collision: {
    plugins: () => [T.collisions()],
    systems: [counting(T.ContactStarted, T.ContactEnded)],
    edits: [
      (world, random) => {
        const response = random.pick(['bounce', 'push', 'none']);
        const velocity = T.Velocity({ x: random.range(-400, 400), y: random.range(-400, 400) });
        spawn(world, random, T.Collider({ radius: 9, response }), velocity);
      },
      (world, random) =>
        spawn(world, random, T.Collider({ width: 70, height: 9, sensor: random.chance(0.3) })),
      onOne([Thing, T.Collider], (world, entity) => world.remove(entity, T.Collider)),
    ],
  },
  physics: {
    plugins: () => [withPhysics()],
    systems: [
      counting(P.BodyContactStarted, P.BodyContactEnded),
      function run(world) {
        for (const hero of world.query(P.Character))
          world.set(hero, P.Character, {
            vx:
              (world.side ? (world.players.at(-1)?.input.axis('move') ?? 0) : world.input.axis('move')) * 90,
          });
      },
    ],
    edits: [
      (world) => world.spawn(Thing, T.Transform({ y: -40 }), P.BodyShape({ width: 400, height: 20 })),
      (world, random) => spawn(world, random, P.RigidBody, P.BodyShape({ width: 14, height: 14 })),
      (world, random) =>
        spawn(world, random, P.RigidBody({ continuous: true, vx: 300 }), P.BodyShape({ radius: 4 })),
      (world, random) => spawn(world, random, P.RigidBody, P.BodyShape({ points: ELL })),
      (world, random) => spawn(world, random, P.Character, P.BodyShape({ width: 10, height: 16 })),
      (world, random) => spawn(world, random, P.BodyShape({ radius: 25, sensor: true })),
      (world, random) =>
        spawn(
          world,
          random,
          P.RigidBody({ type: 'kinematic', vy: 20 }),
          P.BodyShape({ width: 60, height: 4, oneWay: true }),
        ),
      onOne([P.RigidBody], (world, a, random) => {
        const b = random.pick([null, ...world.query(P.RigidBody).filter((other) => other !== a)]);
        world.spawn(
          Thing,
          P.Joint({ type: random.pick(['hinge', 'rope', 'spring', 'weld']), a, b, length: 30 }),
        );
      }),
      onOne([P.Joint], (world, joint) => world.remove(joint, P.Joint)),
      onOne([P.RigidBody], (world, body) => P.applyImpulse(world, body, { x: 9, y: 40 })),
      onOne([Thing, P.BodyShape], (world, entity) => world.set(entity, P.BodyShape, { friction: 0.1 })),
      (world) =>
        world
          .resource(Log)
          .notes.push(P.raycastBodies(world, { x: 0, y: 90, directionX: 0, directionY: -1 })),
    ],
  },
  physics3D: {
    plugins: () => [B.physics3D()],
    assets: () => ({ arm: D.model(armFile()) }),
    systems: [counting(B.BodyContactStarted3D, B.BodyContactEnded3D)],
    edits: [
      (world) =>
        world.spawn(
          Thing,
          D.Mesh({ geometry: 'plane' }),
          T.Transform({ scaleX: 40, scaleZ: 40 }),
          B.BodyShape3D,
        ),
      (world) =>
        world.spawn(
          Thing,
          B.BodyShape3D({
            heights: [
              [0, 1],
              [0.5, 0],
            ],
            width: 9,
            depth: 9,
          }),
        ),
      (world) => D.spawnModel(world, 'arm', Thing, B.BodyShape3D),
      (world, random) => {
        const mesh = D.Mesh({ geometry: random.pick(['box', 'sphere', 'cone']) });
        const body = B.RigidBody3D({ type: random.pick(['dynamic', 'dynamic', 'kinematic']), spinY: 1 });
        world.spawn(Thing, mesh, T.Transform({ x: random.range(-2, 2), y: 1 }), body, B.BodyShape3D);
      },
      (world, random) =>
        world.spawn(Thing, T.Transform({ x: -1, y: 1 }), B.Character3D({ vx: random.range(0, 4) })),
      (world) => world.spawn(Thing, B.BodyShape3D({ radius: 1.5, sensor: true })),
      onOne([B.RigidBody3D], (world, a, random) => {
        const b = random.pick([null, ...world.query(B.RigidBody3D).filter((other) => other !== a)]);
        world.spawn(
          Thing,
          B.Joint3D({ type: random.pick(['hinge', 'ball', 'rope', 'weld']), a, b, length: 2 }),
        );
      }),
      onOne([B.RigidBody3D], (world, body) =>
        B.applyImpulse3D(world, body, { x: 1, y: 4, torque: [0.1, 0, 0] }),
      ),
      (world) =>
        world
          .resource(Log)
          .notes.push(B.raycastBodies3D(world, { origin: [0, 9, 0], direction: [0, -1, 0] })),
    ],
  },
  ldtk: ldtkFeature,
  mapColliders: mapFeature(() => [T.collisions()], MapCollider({ classes: { ledge: { sensor: true } } })),
  mapBodies: mapFeature(
    () => [withPhysics(), mapBodies()],
    MapBody({ classes: { ledge: { oneWay: true } } }),
  ),
  motion: {
    plugins: () => [M.motion()],
    edits: [
      onOne([Thing, T.Transform], (world, entity, random) => {
        const steps = [
          M.tweenBy(T.Transform, { x: 20 }, { seconds: 0.3, yoyo: random.chance(0.5) }),
          M.thenEmit(Beep),
        ];
        M.animate(world, entity, steps, { loop: random.chance(0.5), unscaled: random.chance(0.3) });
      }),
      (world, random) => M.animate(world, null, M.tweenTo(Log, { level: random.next() }, { seconds: 0.4 })),
      (world, random) => random.pick([M.skipSequence, M.cancelSequence])(world, random.int(1, 9)),
      onOne([Thing, T.Transform], (world, entity) => isFree(world, entity) && M.shake(world, entity)),
      onOne([Thing, T.Transform], (world, target) => world.spawn(Thing, T.Camera, M.CameraRig({ target }))),
    ],
  },
  cutscenes: {
    plugins: () => [M.motion({ conditions: { high: (world) => world.resource(Log).level > 0.5 } })],
    edits: [
      (world, random) => {
        const fade = M.tweenTo(Log, { level: random.next() }, { seconds: 0.1 });
        const steps = [
          M.parallel(
            [M.waitFor(Beep, { timeout: 0.3 }), fade],
            M.unlessSkipped(M.wait(0.05), M.thenEmit(Beep)),
          ),
          M.waitUntil('high', { skippable: random.chance(0.5) }),
        ];
        M.animate(world, null, steps, { loop: random.chance(0.5) });
      },
      (world) => world.emit(Beep),
      (world, random) => M.skipSequence(world, random.int(1, 9)),
    ],
  },
  paths: {
    plugins: () => [tilemaps(), T.collisions(), W.paths()],
    assets: () => ({ level: level() }),
    systems: [counting(W.Arrived)],
    edits: [
      (world) => {
        const layers = { Ground: [MapCollider, W.PathLayer({ classes: { ledge: 4 } })] };
        const parts = [W.PathGrid, T.Transform({ x: -64, y: 48 })];
        if (!world.query(W.PathGrid).length) spawnMap(world, 'level', { with: parts, layers });
      },
      onOne([W.PathLayer], (world, layer, random) =>
        setTile(world, layer, random.int(0, 7), random.int(0, 3), random.pick([null, 1, 2])),
      ),
      onOne([W.PathGrid], (world, grid, random) =>
        W.setPathCost(world, grid, { column: random.int(0, 7), row: 1 }, random.pick([null, 3, Infinity])),
      ),
      onOne([W.PathGrid], (world, _, random) =>
        spawn(world, random, W.Chase({ radius: random.pick([0, 5, 12]) })),
      ),
      onOne([W.PathGrid], (world, _, random) =>
        spawn(
          world,
          random,
          W.ChaseTarget,
          W.WalkTo({ x: random.range(-60, 60), y: 20, closest: random.chance(0.5) }),
        ),
      ),
      (world, random) => spawn(world, random, W.PathObstacle, T.Velocity({ x: 30 })),
    ],
  },
  navigation: {
    plugins: () => [N.navigation(), D.walking()],
    systems: [counting(N.Arrived)],
    edits: [
      (world) => {
        if (world.query(N.NavMesh).length) return;
        const level = T.childOf(world.spawn(N.NavMesh({ radius: 0.5, cellSize: 0.5 })));
        world.spawn(
          level,
          D.Mesh({ geometry: 'plane' }),
          T.Transform({ x: 9, z: 9, scaleX: 12, scaleZ: 12 }),
        );
        const sign = T.childOf(world.spawn(Thing, N.ChaseTarget, D.Billboard, onFloor(world.random)));
        world.spawn(sign, T.Rectangle({ width: 1, height: 1 }), T.Transform({ x: 1 }));
        world.spawn(Thing, N.Chase3D({ speed: 9 }), onFloor(world.random));
      },
      (world, random) => world.spawn(Thing, onFloor(random), N.Chase3D({ closest: random.chance(0.5) })),
      (world, random) =>
        world.spawn(
          Thing,
          onFloor(random),
          D.Walker,
          N.WalkTo3D({ x: random.range(4, 14), z: 9, speed: 20 }),
        ),
      (world, random) =>
        world.spawn(Thing, onFloor(random), D.Mesh, N.PathObstacle3D({ cost: random.pick([4, Infinity]) })),
      onOne([N.PathObstacle3D], (world, door) => world.remove(door, N.PathObstacle3D)),
    ],
  },
  scenes: {
    plugins: () => [
      S.scenes({
        first: { systems: [counting(Beep), { run: T.holdToRewind('jump'), when: (world) => !world.side }] },
        second: { assets: ['sky'], enter: (world) => world.spawn(Thing, T.Sprite({ image: 'sky' })) },
        pause: { systems: [counting(S.SceneEntered)] },
      }),
    ],
    assets: () => ({ sky: T.pixels({ width: 1, height: 1, data: new Uint8Array(4) }, { lazy: true }) }),
    edits: [
      (world, random) =>
        random.chance(0.3) && S.goToScene(world, random.pick(['first', 'second']), { fade: 0.05 }),
      (world) => S.popScene(world) || S.pushScene(world, 'pause'),
      onOne([Thing], (world, entity) => world.add(entity, S.Persistent)),
    ],
  },
  sheets: {
    plugins: () => [sheets(), parallax()],
    assets: () => ({
      hero: gridSheet(blank(64, 16), {
        width: 16,
        height: 16,
        clips: { run: { from: 0, to: 3 }, idle: { from: 0, to: 1 } },
      }),
      panel: blank(16, 16),
    }),
    edits: [
      (world, random) => spawn(world, random, SheetSprite({ sheet: 'hero', clip: 'run' })),
      onOne([SheetSprite], (world, entity) => world.set(entity, SheetSprite, { clip: 'idle' })),
      (world, random) => spawn(world, random, NineSlice({ image: 'panel', border: 4 }), Parallax({ x: 0.5 })),
    ],
  },
  light: {
    plugins: () => [L.lighting()],
    edits: [
      (world, random) => spawn(world, random, L.Light({ spread: random.range(1, 7), layers: ['world'] })),
      (world, random) => spawn(world, random, L.Darkness, L.ShadowCaster({ points: ELL })),
      onOne([T.Collider], (world, entity) => world.add(entity, L.ShadowCaster)),
      onOne([MapCollider], (world, entity) => world.add(entity, L.MapShadows)),
    ],
  },
  particles: {
    plugins: () => [particles()],
    edits: [
      (world, random) => spawn(world, random, Emitter({ rate: 90, lifetime: 0.3 })),
      (world, random) => spawn(world, random, Emitter({ burst: 9, lifetime: 0.2, despawnWhenDone: true })),
      (world, random) => spawn(world, random, Emitter3D({ rate: 90, lifetime: 0.3 }), T.Velocity({ z: 9 })),
      onOne([Emitter3D], (world, emitter) => burst(world, emitter, 5, [1, 2, 3], [1, 0, 1])),
    ],
  },
  pointing: {
    plugins: () => [pointing()],
    edits: [
      (world, random) => spawn(world, random, T.Rectangle, Draggable({ returns: random.chance(0.5) })),
      (world, random) => spawn(world, random, T.Circle, DropZone),
    ],
  },
  ui: {
    plugins: () => [U.ui(), U.pins()],
    assets: () => ({ skin: T.pixels({ width: 3, height: 3, data: new Uint8Array(36) }) }),
    systems: [counting(U.Activated, U.Changed, U.Revealed)],
    edits: [
      (world) => {
        const bag = world.spawn(Thing, U.Menu, U.Grid({ columns: 2 }), U.Skin({ slot: { image: 'skin' } }));
        const [slot] = [0, 1, 2].map(() =>
          world.spawn(T.childOf(bag), U.ItemSlot, U.Tooltip({ text: 'Empty', delay: 0.05 })),
        );
        world.spawn(T.childOf(slot), U.Image({ image: 'skin' }), U.Box({ width: 40 }), Draggable);
      },
      (world) => {
        const line = T.childOf(world.spawn(Thing, U.Wrap, U.Anchor({ at: 'bottom' })));
        world.spawn(line, U.Label({ text: 'Take this ', spans: [{ icon: 'skin' }] }), U.Reveal);
      },
      (world) => {
        const menu = T.childOf(world.spawn(Thing, U.Menu, U.Panel));
        world.spawn(menu, U.Slider({ text: 'Level' }), U.boundTo(Log, 'level'));
        world.spawn(menu, U.Toggle({ text: 'Loud' }), U.boundTo(Log, 'loud'));
        world.spawn(menu, U.Rebind({ action: 'jump' }), U.RebindWords({ prompt: '?' }));
        world.spawn(menu, U.Pinned({ id: 'name' }));
        const list = T.childOf(world.spawn(menu, U.Box({ height: 60 }), U.Scroll));
        for (const text of ['One', 'Two', 'Three']) world.spawn(list, U.Button({ text }));
      },
      (world) => world.spawn(Thing, U.TouchStick({ x: 'move' })),
      onOne([U.Menu], (world, menu) => world.despawn(menu)),
    ],
  },
  storage: {
    plugins: () => [storage({ keep: [Log, HighScores, T.Bindings] })],
    edits: [(world, random) => recordScore(world, 'best', random.int(0, 99))],
  },
  languages: {
    plugins: () => [
      languages({
        messages: { en: { n: '{n, plural, one {# key} other {# keys}}' }, de: { n: '{n} Schlüssel' } },
        lazy: true,
      }),
    ],
    edits: [
      (world, random) => spawn(world, random, T.Text, Translated({ key: 'n', args: { n: 1 } })),
      onOne([Translated], (world, text, random) => (world.get(text, Translated).args.n = random.int(0, 3))),
      (world, random) => setLanguage(world, random.pick(['en', 'de', null])),
    ],
  },
  slots: {
    plugins: () => [saveSlots()],
    edits: [(world) => saveSlot(world, '1', { label: 'Here' }), (world) => deleteSlot(world, '1')],
  },
  audio: {
    plugins: () => [A.audio({ ducking: [{ group: 'music', under: 'effects' }] })],
    assets: () => ({ ping: A.audioFile(wav(0.1)), tune: A.audioFile(wav(0.2), { loopStart: 0.05 }) }),
    systems: [counting(A.SoundEnded)],
    edits: [
      (world, random) => world.add(A.startSound(world, 'ping', { pitch: random.range(0.2, 2) }), Thing),
      (world, random) => A.playMusic(world, random.pick(['ping', 'tune']), { fade: 0.2 }),
      onOne([A.Sound], (world, sound, random) => A.fadeSound(world, sound, random.next(), 0.1)),
      onOne([A.Sound], (world, sound, random) => A.stopSound(world, sound, { fade: random.pick([0, 0.3]) })),
      (world, random) => A.setLowPass(world, 'music', random.pick([null, 500])),
    ],
  },
  effects: {
    plugins: () => [E.effects()],
    assets: () => ({ glow: E.bloom() }),
    edits: [
      (world) => world.spawn(Thing, T.Camera, E.PostEffects({ passes: ['glow'] })),
      (world, random) => E.setUniforms(world, 'glow', { intensity: random.next() }),
    ],
  },
  animation: {
    plugins: () => [D.meshes()],
    assets: () => ({
      robot: D.rigged(D.model(robotFile()), {
        clips: {
          Idle: { sync: false },
          Run: { events: { step: [0, 0.3] }, phase: 0.2 },
          Flip: { rootMotion: { turn: true } },
        },
        layers: { body: {}, arm: { mask: 'ShoulderR' }, hurt: { additive: true } },
      }),
    }),
    systems: [counting(D.AnimationEvent, D.AnimationEnded)],
    edits: [
      (world) => world.query(Robot).length < 2 && D.spawnModel(world, 'robot', Thing, Robot),
      onOne([Robot], (world, robot, random) =>
        D.playAnimation(world, robot, D.blendWeights(random.range(0, 5), { Idle: 0, Walk: 1, Run: 4 })),
      ),
      onOne([Robot], (world, robot, random) =>
        D.playAnimation(world, robot, random.pick(['Flip', 'Run', []]), {
          layer: random.pick(['body', 'arm', 'hurt', undefined]),
          fade: random.pick([0, 0.2]),
          fadeOut: random.pick([0.1, undefined]),
          speed: random.pick([4, -2]),
          weight: random.pick([1, 0.5]),
        }),
      ),
    ],
  },
  faces: {
    plugins: () => [D.meshes()],
    assets: () => ({ face: D.model(faceFile()) }),
    edits: [
      (world) => D.spawnModel(world, 'face', Thing, Face),
      (world) => world.spawn(Thing, D.Mesh({ geometry: 'face#0' }), D.Morph({ weights: { right: 1 } })),
      onOne([Face], (world, face, random) =>
        D.playAnimation(world, face, random.pick(['Talk', 'Blink']), { fade: 0.2 }),
      ),
      onOne([Face], (world, face, random) => D.setMorphWeights(world, face, { up: random.next() })),
      onOne([Face], (world, face, random) => D.setVariant(world, face, random.pick(['Ill', null]))),
      onOne([Face], (world, face, random) =>
        D.setModelMaterial(world, random.pick([face, 'face']), 'Skin', { opacity: random.next() }),
      ),
    ],
  },
  space: {
    plugins: () => [D.meshes(), D.cameraControls(), D.walking(), D.placedSounds()],
    assets: () => ({
      arm: D.model(armFile()),
      paint: D.pbr({ color: 'blue' }),
      dusk: D.hdrImage(hdrFile(8, 4, (x) => [x, 2, 1])),
    }),
    systems: [counting(D.AnimationEnded)],
    edits: [
      (world) => world.spawn(Thing, D.Mesh({ geometry: 'plane' }), T.Transform({ scaleX: 40, scaleZ: 40 })),
      (world, random) =>
        world.spawn(Thing, D.Mesh({ material: 'paint' }), T.Transform({ x: random.range(-3, 3) })),
      (world) => world.spawn(Thing, D.Walker({ vx: 1 }), T.Transform({ x: -1, y: 1 })),
      onOne([D.Walker], (world, target) => world.spawn(Thing, D.FollowCamera({ target }))),
      (world) => D.spawnModel(world, 'arm', Thing),
      onOne([D.Model, T.not(Robot), T.not(Face)], (world, model, random) =>
        D.playAnimation(world, model, random.pick(['Left', 'Right']), {
          fade: 0.2,
          loop: random.chance(0.5),
          speed: 3,
        }),
      ),
      (world, random) => D.setMaterial(world, 'paint', { roughness: random.next() }),
      (world, random) =>
        D.setMaterial(world, 'paint', { transmission: random.next(), sheenColor: 'red', clearcoat: 1 }),
      (world, random) => world.spawn(Thing, D.Environment({ panorama: 'dusk', rotation: random.next() })),
      (world, random) => spawn(world, random, D.PointLight({ shadows: true })),
    ],
  },
  uiFont: {
    plugins: () => [U.ui({ font: 'title' })],
    assets: () => ({ title: T.font(bytesOf(FILES.orbitron)) }),
    edits: [
      (world) => {
        const panel = T.childOf(world.spawn(Thing, U.Panel, U.Anchor({ at: 'top' })));
        world.spawn(panel, U.Label({ text: 'In the font of the theme' }));
        world.spawn(panel, U.Box, T.Text({ text: 'In its own', font: 'title' }));
      },
      (world, random) => (world.resource(U.Theme).fontSize = random.int(10, 30)),
    ],
  },
};
