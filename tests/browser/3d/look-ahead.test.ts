import { Camera, Circle, Transform, childOf, defineGame, math } from 'tandem-engine';
import {
  FirstPersonCamera,
  FlyCamera,
  Mesh,
  Orientation,
  SpotLight,
  cameraControls,
  euler,
  lookAhead,
  meshes,
  unlit,
} from 'tandem-engine/3d';
import { meshRenderer } from 'tandem-engine/3d/page';
import { start } from 'tandem-engine/page';
import { expect, onTestFinished, test } from 'vitest';
import { addCanvas, expectSamePixels, inlineWorker, look } from '../../support/stage';
import { darkroom, wall } from '../../support/stage-3d';
import { spy } from '../page/support';

const SIZE = 96;
/** With a field of view of 90°, the tangent of an angle times this is its distance from the middle. */
const FOCAL = SIZE / 2;
const SENSITIVITY = 0.01;
const [RED, GREEN, BLUE] = [0, 1, 2];

const ball = (color, place, size = 1) => [
  Mesh({ geometry: 'sphere', material: 'flat', color }),
  Transform({ ...place, scaleX: size, scaleY: size, scaleZ: size }),
];
/** Ten units away, so many radians to the right. */
const bearing = (angle) => ({ x: 10 * math.sin(angle), z: -10 * math.cos(angle) });

/** A game with a red ball straight ahead. */
const scene = (controller, furnish = () => {}, systems = []) =>
  defineGame({
    capacity: 64,
    plugins: controller ? [cameraControls()] : [meshes()],
    assets: { flat: unlit() },
    systems,
    setup(world) {
      const camera = darkroom(world, { projection: 'perspective', fov: Math.PI / 2 });
      if (controller) world.add(camera, controller({ sensitivity: SENSITIVITY }));
      world.spawn(...ball('red', bearing(0)));
      furnish(world, camera);
    },
  });

/** Runs a game on a display whose frames the test makes, with a worker whose answers it can hold back. */
async function play(game, { hertz = 60, locked = true } = {}) {
  let onFrame;
  let time = 0;
  let held;
  spy(window, 'requestAnimationFrame').mockImplementation((callback) => ((onFrame = callback), 0));
  spy(performance, 'now').mockImplementation(() => time);
  const port = inlineWorker(game)();
  const post = port.postMessage.bind(port);
  port.postMessage = (...message) => (held ? held.push(message) : post(...message));
  const canvas = addCanvas(SIZE, SIZE);
  const options = { renderers: [meshRenderer], antialias: false, debug: false, seed: 1 };
  const app = await start({ canvas, worker: () => port, ...options });
  onTestFinished(app.destroy);
  if (locked) {
    spy(Document.prototype, 'pointerLockElement', 'get').mockReturnValue(canvas);
    spy(document, 'exitPointerLock').mockImplementation(() => {});
    document.dispatchEvent(new Event('pointerlockchange'));
  }
  const player = {
    app,
    move: (movementX, movementY = 0) =>
      canvas.dispatchEvent(new MouseEvent('mousemove', { movementX, movementY })),
    /** Runs a display frame, and returns what that itself has drawn. */
    async frame() {
      onFrame((time += 1000 / hertz));
      const seen = look({ canvas, redraw() {} });
      if (!held) await app.hash();
      return seen;
    },
    async frames(count) {
      const seen = [];
      while (seen.length < count) seen.push(await player.frame());
      return seen;
    },
    hold: () => (held = []),
    release() {
      for (const message of held) post(...message);
      held = undefined;
    },
  };
  await player.frames(Math.ceil(hertz / 12));
  return player;
}

/** The middle of the pixels in which only this channel is lit. */
function find({ each }, channel) {
  let [sumX, sumY, count] = [0, 0, 0];
  each((rgb, x, y) => {
    if (rgb.every((value, i) => value > 128 === (i === channel)))
      [sumX, sumY, count] = [sumX + x, sumY + y, count + 1];
  });
  return [sumX / count, sumY / count];
}

function expectAt(seen, channel, x, y = 0) {
  const [foundX, foundY] = find(seen, channel);
  expect(Math.hypot(foundX - x, foundY - y), `found at ${foundX}, ${foundY} and not ${x}, ${y}`).toBeLessThan(
    0.8,
  );
}

const offset = (pixels) => FOCAL * Math.tan(pixels * SENSITIVITY);

test.each([
  ['first-person', FirstPersonCamera, 60],
  ['fly', FlyCamera, 144],
  ['fly', FlyCamera, 25],
])(
  'a %s camera shows all movement in the next draw, and only once (case %#)',
  async (_, controller, hertz) => {
    const { move, frame } = await play(scene(controller), { hertz });
    let total = 0;
    for (const pixels of [10, 0, 0, 7, 9, 12, -20, 0, 15, 0, 0, 0, 0, 0]) {
      move(pixels);
      expectAt(await frame(), RED, -offset((total += pixels)));
    }
  },
);

test('dragging looks ahead too, until the button is let go', async () => {
  const { app, frame, frames } = await play(scene(FlyCamera), { locked: false });
  const { left, top } = app.canvas.getBoundingClientRect();
  const point = (type, x, buttons) =>
    app.canvas.dispatchEvent(new PointerEvent(type, { clientX: left + x, clientY: top + 9, buttons }));
  point('pointerdown', 10, 1);
  await frames(4);
  for (const x of [20, 35, 40]) {
    point('pointermove', x, 1);
    expectAt(await frame(), RED, -offset(x - 10));
  }
  point('pointerup', 40, 0);
  await frames(2);
  point('pointermove', 90, 0);
  for (const seen of await frames(3)) expectAt(seen, RED, -offset(30));
});

test("a game's own look code keeps its limits and its inverted axis, also while the worker is late", async () => {
  let pitch = 0;
  function tilt(world) {
    const camera = world.single(Camera);
    world.input.wantsPointerLock = true;
    pitch = Math.min(0.2, pitch + world.input.motion.y * SENSITIVITY);
    world.add(camera, Orientation(euler({ pitch })));
    lookAhead(world, camera, { sensitivity: 0, verticalSensitivity: -SENSITIVITY, maxPitch: 0.2 });
  }
  const { move, frame, frames, hold, release } = await play(scene(undefined, undefined, [tilt]));
  hold();
  move(50, 100);
  for (const seen of await frames(4)) expectAt(seen, RED, 0, -offset(20));
  // What went past the limit is forgotten, so the way back begins at once.
  move(0, -10);
  expectAt(await frame(), RED, 0, -offset(10));
  release();
  for (const seen of await frames(8)) expectAt(seen, RED, 0, -offset(10));
  expect(pitch).toBeCloseTo(0.1);
});

test('what hangs from the camera stays put, and a fast turn leaves no gap', async () => {
  const { move, frame, frames, hold, release } = await play(
    scene(FlyCamera, (world, camera) => {
      world.spawn(childOf(camera), ...ball('lime', { x: 1, y: -1, z: -2 }, 0.3));
      world.spawn(childOf(camera), Circle({ radius: 0.2, color: 'blue' }), Transform({ x: -1, y: 1, z: -2 }));
      // A ring that crosses the picture's middle row without a break, but for the red ball's place.
      for (let i = 1; i < 32; i++) world.spawn(...ball('white', bearing((i * Math.PI) / 16), 2.2));
    }),
  );
  const check = (seen) => {
    expectAt(seen, GREEN, FOCAL / 2, -FOCAL / 2);
    expectAt(seen, BLUE, -FOCAL / 2, FOCAL / 2);
    for (const x of [-FOCAL, FOCAL - 1]) expect(seen.at(x, 0)[0], `the edge at ${x}`).toBe(255);
  };
  move(30);
  const first = await frame();
  check(first);
  expectAt(first, RED, -offset(30));
  await frames(4);
  hold();
  move(200);
  (await frames(3)).forEach(check);
  release();
  await frames(8);
  for (let i = 0; i < 6; i++) {
    move(15);
    check(await frame());
  }
});

test('a lamp on the camera keeps lighting the middle of the picture', async () => {
  const { move, frame } = await play(
    scene(FlyCamera, (world, camera) => {
      world.spawn(...wall({}, { z: -3 }));
      world.spawn(
        childOf(camera),
        SpotLight({ color: 'blue', intensity: 500, innerAngle: 0.1, outerAngle: 0.12 }),
      );
    }),
  );
  move(25, -15);
  expectAt(await frame(), BLUE, 0);
});

test('the simulation, a paused picture and a replay know nothing of it', async () => {
  const { app, move, frame, frames } = await play(scene(FlyCamera));
  move(20);
  await frames(4);
  await app.pause();
  const paused = look(app);
  move(-30);
  await frame();
  expectSamePixels(look(app), paused);

  const replay = await app.saveReplay();
  const hash = await app.hash();
  await app.playReplay(replay);
  const shown = [];
  for (let i = 0; i < 14; i++) {
    move(-5);
    shown.push(find(await frame(), RED)[0]);
  }
  expect(shown[0]).toBeCloseTo(0);
  expect(Math.max(...shown)).toBeLessThan(0.1);
  expect(shown.at(-1)).toBeCloseTo(find(paused, RED)[0]);
  expect(await app.hash()).toBe(hash);
});
