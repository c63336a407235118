import { Encoder, schema, t } from '@colyseus/schema';
import { loadBuilt } from '../load-built.js';
import { perCall, times } from '../timing.js';

const loadGames = () => loadBuilt('online-games');

/** In simulated time. The way from the key to the worker, and from there to the screen, is the same online and off. */
async function response() {
  const { simulate, simulateMatch, pong, paddleOf, Transform, outDir: root } = await loadGames();
  async function ticksToMove(machine, step) {
    const y = () => machine.local.get(paddleOf(machine.local, 'left'), Transform).y;
    let worst = 0;
    for (const key of ['KeyW', 'KeyS', 'KeyW', 'KeyS', 'KeyW', 'KeyS']) {
      await step(47);
      const before = y();
      machine.hold(key);
      let ticks = 0;
      for (; Math.abs(y() - before) < 1; ticks++) await step(1);
      machine.release(key);
      worst = Math.max(worst, ticks);
    }
    return worst;
  }
  const sim = (await simulate(pong, { root })).press('Enter');
  const match = await simulateMatch(pong, { root, roundTrip: 150, jitter: 10 });
  const added =
    (await ticksToMove(match.clients[0], (n) => match.step(n))) -
    (await ticksToMove(sim, (n) => sim.step(n)));
  return [
    {
      name: 'Own key press to the picture at a 150 ms round trip: more than offline, at worst',
      unit: 'ticks',
      ours: added,
      limit: 2,
    },
  ];
}

/** Each of 8 players presses or lets go of a key four times a second. */
async function traffic() {
  const { simulateMatch, crowd, Transform } = await loadGames();
  // Colyseus's kind and type of message, and the WebSocket's header.
  const FRAMING = 4;
  const SECONDS = 3;
  const Body = schema({ x: t.float32(), y: t.float32() }, 'Body');
  const Scene = schema({ bodies: t.array(Body) }, 'Scene');
  Encoder.BUFFER_SIZE = 4e6;
  const rows = [];
  for (const count of [2000, 20_000]) {
    const match = await simulateMatch(crowd(count), { players: 8, roundTrip: 50 });
    const scene = new Scene();
    times(count, () => scene.bodies.push(new Body()));
    const encoder = new Encoder(scene);
    encoder.encodeAll();
    encoder.discardChanges();
    let [ours, peer] = [0, 0];
    const { link } = [...match.host.seating.members][0].guest;
    const { send } = link;
    link.send = (bytes) => ((ours += bytes.length + FRAMING), send.call(link, bytes));
    for (let tick = 0; tick < SECONDS * 60; tick++) {
      match.clients.forEach(
        (client, i) => (tick + 2 * i) % 15 || client[(tick + 2 * i) % 30 ? 'release' : 'hold']('KeyW'),
      );
      const { world } = await match.step();
      // Colyseus sends 20 patches a second by default.
      if (tick % 3) continue;
      const { x, y } = world.columns(Transform);
      world.query(Transform).forEach((e, i) => Object.assign(scene.bodies[i], { x: x[e], y: y[e] }));
      peer += encoder.encode().length + FRAMING;
      encoder.discardChanges();
    }
    const rates = { ours: ours / SECONDS / 1000, peer: peer / SECONDS / 1000 };
    const name = `Bytes to each of 8 clients, with ${count.toLocaleString('en')} moving entities`;
    rows.push({ name, unit: 'kB/s', ...rates, peerName: "Colyseus's state synchronisation", limit: 0.01 });
  }
  return rows;
}

/** In each round the server confirms one more tick, 8 behind the client, with input that was not predicted. */
/** Both sides play the same ticks, from a rally's start. Left to run on, the quicker side would soon be past the match's end. */
async function rollback({ alternate }) {
  const { createSimulation, worldNamed, pong, Rollback, restoreTo, snapshotOf } = await loadGames();
  const inputOf = (tick) => [{ type: 'action', player: 1, name: 'move', value: tick % 2 }];
  const rows = [];
  for (const [name, ticks] of Object.entries({ pong: 600, '2,000 colliders': 20, '200 awake bodies': 40 })) {
    const simulation = await createSimulation(name === 'pong' ? pong : worldNamed(name));
    const { world, local } = simulation;
    await simulation.start();
    simulation.step([0, 1].map((player) => ({ type: 'join', player, name: '' })));
    times(120, () => simulation.step([]));
    const start = snapshotOf(simulation);
    function rollBackInEveryTick() {
      const client = new Rollback(simulation);
      client.restart(structuredClone(start), new Uint8Array());
      times(8, () => client.advance());
      times(ticks, () => {
        const tick = client.prediction.confirmedTick + 1;
        client.prediction.confirm(tick, inputOf(tick));
        client.correct();
        client.advance();
        client.takeOutcome();
        local.glide.stop();
      });
      if (client.count < ticks - 1) throw new Error('Too little was rolled back.');
    }
    function play() {
      restoreTo(simulation, start);
      times(8 + ticks, () => {
        simulation.step(inputOf(world.tick + 1));
        world.outbox.sounds.length = 0;
      });
    }
    const [withRollbacks, plain] = await alternate(
      7,
      () => perCall(rollBackInEveryTick),
      () => perCall(play),
    );
    rows.push({
      name: `Rolling back 8 ticks: ${name}`,
      unit: 'ms',
      ours: (withRollbacks - plain) / ticks,
      peer: plain / (8 + ticks),
      peerName: 'a tick',
      limit: 11,
    });
  }
  return rows;
}

export default { response, traffic, rollback };
