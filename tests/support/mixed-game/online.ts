// Random games in two parts, and random matches of them. A seed stands for both.
import { Random, command, defineGame, i32 } from 'tandem-engine';
import { simulateMatch } from 'tandem-engine/testing';
import { FEATURES } from './features';
import { KEYS } from './script';

const Edit = command('MixedOnlineEdit', { number: i32() });

/** The edits know nothing of the two parts. Where one reaches across, it must be refused without harm. */
function attempt(edit, world, random) {
  // Only the core's edits are let at shared entities. Another's might tie a local joint to a shared body, which stops a game.
  if (world.side === 'local') world.passesOverShared = !FEATURES.core.edits.includes(edit);
  try {
    edit(world, random);
  } catch (error) {
    if (!/is shared, so local code|The rules (cannot|started)/.test(error.message)) throw error;
  } finally {
    if (world.side === 'local') world.passesOverShared = false;
  }
}

/** Has each feature three times in four. One that is not for the local part alone is in both parts. */
export function mixedOnlineGame(seed) {
  const random = new Random(seed);
  const features = Object.keys(FEATURES)
    .filter((name) => name === 'core' || random.chance(0.75))
    .map((name) => ({ ...FEATURES[name], plugins: FEATURES[name].plugins?.() ?? [] }));
  const isLocal = ({ plugins }) => plugins.some(({ side }) => side === 'local');
  const [shared, local] = [features.filter((feature) => !isLocal(feature)), features.filter(isLocal)];
  const editor = (own) => (world, number) => {
    const choices = new Random(number);
    attempt(choices.pick(own.flatMap(({ edits }) => edits)), world, choices);
  };
  const [editShared, editLocal] = [
    editor(shared),
    editor(features.filter(({ plugins }) => plugins.every(({ side }) => side))),
  ];
  const setup = (own, edit) => (world) => {
    for (const { edits } of own) attempt(edits[0], world, world.random);
    for (let i = 0; i < 15; i++) edit(world, world.random.int(0, 1e9));
  };
  function obey(world) {
    for (const { number } of world.events(Edit)) editShared(world, number);
    for (const { input } of world.players)
      if (input.justPressed('jump')) editShared(world, world.random.int(0, 1e9));
  }
  function fiddle(world) {
    if (world.random.chance(0.1)) editLocal(world, world.random.int(0, 1e9));
  }
  const all = (own, key) => own.flatMap((feature) => feature[key] ?? []);
  return defineGame({
    capacity: 1024,
    players: { min: 1, max: 16, commands: [Edit] },
    actions: {
      move: { negative: ['KeyA'], positive: ['KeyD'], gamepad: 'LeftX' },
      jump: ['Space', 'MouseLeft'],
    },
    assets: Object.assign({}, ...features.map((feature) => feature.assets?.())),
    plugins: all(shared, 'plugins'),
    systems: [obey, ...all(shared, 'systems')],
    setup: setup(shared, editShared),
    local: {
      plugins: all(local, 'plugins'),
      systems: [fiddle, ...all(local, 'systems')],
      setup: setup(local, editLocal),
    },
  });
}

/** Plays a match with random input and faults. Each player joins at some time in its first half. */
export async function playMixedMatch(seed, { players, ticks }) {
  const random = new Random(`${seed} match`);
  const match = await simulateMatch(mixedOnlineGame(seed), { seed, players: 0 });
  const arrivals = Array.from({ length: players }, (_, i) => (i < 2 ? 0 : random.int(0, ticks / 2)));
  const place = () => ({ x: random.int(-90, 90), y: random.int(-90, 90) });
  for (let tick = 0; tick < ticks; tick++) {
    for (const arrival of arrivals) {
      if (arrival !== tick) continue;
      const viewport = { width: random.int(300, 900), height: random.int(300, 900) };
      await match.join({
        roundTrip: random.pick([0, 300, random.int(0, 300)]),
        jitter: random.int(0, 30),
        viewport,
      });
    }
    const client = random.pick(match.clients);
    if (random.chance(0.01)) client[random.pick(['stall', 'cut', 'freeze'])](random.next());
    random.pick([
      () => client.local.localPlayers[0].send(Edit, { number: random.int(0, 1e9) }),
      () => client[random.pick(['hold', 'release', 'press'])](random.pick(KEYS)),
      () => client.drag(place(), place()),
      () => client.gamepad('LeftX', random.range(-1, 1)),
      () => client.resize({ width: random.int(300, 900) }),
    ])();
    await match.step();
  }
  return match;
}
