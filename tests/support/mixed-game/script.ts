// Random games, and random things to do to them. A seed stands for both.
import { Random, defineGame, event } from 'tandem-engine';
import { FEATURES } from './features';

const Edit = event('MixedEdit');
export const KEYS = ['KeyA', 'KeyD', 'KeyX', 'Space', 'Enter', 'ArrowDown', 'ArrowLeft'];

/** Has each feature three times in four. */
export function mixedGame(seed) {
  const random = new Random(seed);
  const names = Object.keys(FEATURES).filter((name) => name === 'core' || random.chance(0.75));
  const features = names.map((name) => FEATURES[name]);
  const edits = features.flatMap((feature) => feature.edits);
  const edit = (world, number) => {
    const choices = new Random(number);
    choices.pick(edits)(world, choices);
  };
  function obey(world) {
    for (const number of world.events(Edit)) edit(world, number);
    if (world.input.justPressed('jump')) edit(world, world.random.int(0, 1e9));
  }
  const game = defineGame({
    capacity: 1024,
    actions: {
      move: { negative: ['KeyA'], positive: ['KeyD'], gamepad: 'LeftX' },
      jump: ['Space', 'MouseLeft'],
    },
    assets: Object.assign({}, ...features.map((feature) => feature.assets?.())),
    plugins: features.flatMap((feature) => feature.plugins?.() ?? []),
    systems: [obey, ...features.flatMap((feature) => feature.systems ?? [])],
    setup(world) {
      for (const { edits: own } of features) own[0](world, world.random);
      for (let i = 0; i < 25; i++) edit(world, world.random.int(0, 1e9));
    },
  });
  return { game, names, edit };
}

/** Gives the next tick its input. The same seed and tick always give the same. */
export async function giveInput(sim, seed) {
  const random = new Random(`${seed} input ${sim.world.tick}`);
  const place = () => ({ x: random.int(-90, 90), y: random.int(-90, 90) });
  if (random.chance(0.15)) await sim.loadAssets();
  while (random.chance(0.5)) {
    random.pick([
      () => sim.send(Edit, random.int(0, 1e9)),
      () => sim.send(Edit, random.int(0, 1e9)),
      () => sim.send(Edit, random.int(0, 1e9)),
      () => sim[random.pick(['hold', 'release', 'press'])](random.pick(KEYS)),
      () => sim.drag(place(), place()),
      () => sim.touch(place(), random.int(0, 1)),
      () => sim.scroll(0, random.int(-50, 50)),
      () => sim.gamepad('LeftX', random.range(-1, 1)),
      () => sim.resize({ width: random.int(300, 900) }),
    ])();
  }
}
