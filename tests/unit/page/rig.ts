import { expose } from 'comlink';
import { defineGame } from 'tandem-engine';
import { onTestFinished } from 'vitest';
import { FramePump } from '../../../src/app/session/frame-pump';
import { InputQueue } from '../../../src/app/input/input-queue';
import { GameServer } from '../../../src/workers/game-server';

export const viewport = { width: 800, height: 600, pixelRatio: 1 };
const settle = () => new Promise(setImmediate);

/** The worker's end with a page's input queue, and no thread between them. */
export async function connect(game) {
  const server = new GameServer(defineGame({ capacity: 16, ...game }));
  const { port1, port2 } = new MessageChannel();
  expose({ reportProgress() {} }, port1);
  onTestFinished(() => port1.close());
  const request = {
    seed: 1,
    viewport,
    baseUrl: 'file:///',
    timeout: 30,
    renderers: ['quads', 'meshes'],
    port: port2,
  };
  const handshake = await server.start(request);
  const input = new InputQueue(viewport);
  const advance = (ticks) =>
    server.advance({
      ticks,
      input: ticks ? input.take() : [],
      viewport,
      textureSlots: 16,
      resend: true,
      spentBuffers: [],
    });
  return { server, handshake, input, advance };
}

/** Runs a game on a made-up clock. A reply takes `tickCost` for each tick, plus `delay()`, of which `extractCost` is packing; all in ms. */
export async function createRig(game, { tickCost = 0, extractCost = 0, delay = () => 1, timeStep = 0 } = {}) {
  const { handshake, input, advance } = await connect(game);
  let reply;
  let floats;
  const rig = {
    input,
    now: 0,
    ticksRun: 0,
    /** The ticks of each advance. */
    asked: [],
    /** Frames that have been answered and not yet shown, at most. */
    mostWaiting: 0,
    /** What was on screen after each display frame. */
    screens: [],
  };
  let waiting = 0;
  let screen;
  const pump = new FramePump(
    {
      now: () => rig.now,
      async advance(ticks) {
        if (reply) throw new Error('A second advance is in flight.');
        const due = rig.now + ticks * tickCost + delay();
        const arrived = new Promise((resolve) => (reply = { due, resolve }));
        rig.asked.push(ticks);
        rig.ticksRun += ticks;
        const answer = await advance(ticks);
        await arrived;
        rig.mostWaiting = Math.max(rig.mostWaiting, ++waiting);
        return { ...answer, tickTime: ticks && tickCost, extractTime: extractCost };
      },
      accept(frames) {
        waiting -= frames.length;
        const words = frames.at(-1).picture.segmentPatches[0]?.words;
        floats = words && new Float32Array(words.buffer, words.byteOffset, words.length);
      },
      draw(frame, blend) {
        screen = {
          frame,
          blend,
          floats,
          time: frame.previousTick + (frame.tick - frame.previousTick) * blend,
        };
      },
      fail(error) {
        throw error;
      },
    },
    handshake,
  );

  async function passTimeUntil(time) {
    await settle();
    while (reply?.due <= time) {
      const { due, resolve } = reply;
      reply = undefined;
      rig.now = due;
      resolve();
      await settle();
    }
    rig.now = time;
  }

  const first = pump.step(0);
  await passTimeUntil(1000);
  await first;
  pump.run();
  return Object.assign(rig, {
    pump,
    wait: (milliseconds) => passTimeUntil(rig.now + milliseconds),
    async display(hertz, seconds) {
      for (let i = 0; i < Math.round(hertz * seconds); i++) {
        pump.onDisplayFrame(timeStep ? Math.round(rig.now / timeStep) * timeStep : rig.now);
        rig.screens.push(screen);
        await rig.wait(1000 / hertz);
      }
    },
  });
}

export const differences = (values) => values.slice(1).map((value, i) => value - values[i]);
