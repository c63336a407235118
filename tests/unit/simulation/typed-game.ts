// Compiled, not run, by toolchain.test.ts. An `@ts-expect-error` with no error under it fails that test.
import {
  Circle,
  Sprite,
  Transform,
  component,
  defineGame,
  event,
  f32,
  holdToRewind,
  image,
  oneOf,
  resource,
  sound,
  type World,
} from 'tandem-engine';
import { start } from 'tandem-engine/page';
import { type Scene, typedScenes } from 'tandem-engine/scenes';
import { simulate } from 'tandem-engine/testing';
import { serve } from 'tandem-engine/worker';

export const Player = component('Player', { speed: f32(300) });

export function steer(world: World): void {
  const { x } = world.columns(Transform);
  const { speed } = world.columns(Player);
  for (const e of world.query(Transform, Player)) x[e] += world.input.axis('move') * speed[e] * world.dt;
}

const game = defineGame({
  actions: { move: { negative: ['ArrowLeft'], positive: ['ArrowRight'], gamepad: 'LeftX' } },
  setup: (world) => world.spawn(Transform(), Circle({ radius: 20, color: 'gold' }), Player()),
  systems: [steer],
});

serve(game);
declare const canvas: HTMLCanvasElement;
const worker = () => new Worker(new URL('./game.worker.ts', import.meta.url), { type: 'module' });
export const app = await start({ canvas, worker });
const sim = await simulate(game);
sim.hold('ArrowRight').step(60);
export const x: number = sim.world.get(sim.world.single(Player), Transform).x;

const { world } = sim;
const e = world.single(Player);
const assets = { hero: image('hero.png'), beep: sound('beep.wav') };
const Phase = resource('Phase', { name: oneOf(['title', 'play']) });
const Scored = event<{ points: number }>('Scored');
const tuned = defineGame({
  params: { lives: 3 },
  actions: { jump: ['Space'] },
  // @ts-expect-error a misspelt parameter
  setup: (_world, params) => params.lifes,
  systems: [
    (world) => world.input.isDown('jump'),
    // @ts-expect-error a misspelt action
    (world) => world.input.isDown('jmup'),
  ],
  view: (world) => ({ phase: world.resource(Phase).name }),
});
export const phase: 'title' | 'play' = (await simulate(tuned, { params: { lives: 1 } })).view.phase;
world.spawn(Sprite({ image: assets.hero }));
world.playSound(assets.beep);

// @ts-expect-error a misspelt field
Player({ sped: 1 });
// @ts-expect-error a misspelt field
world.set(e, Player, { sped: 1 });
// @ts-expect-error a misspelt column
void world.columns(Player).sped;
// @ts-expect-error a write to a copy
world.get(e, Player).speed = 1;
// @ts-expect-error a number that is no entity
world.despawn(1);
// @ts-expect-error a name outside the list
world.resource(Phase).name = 'over';
// @ts-expect-error a misspelt action
world.input.axis('mvoe');
// @ts-expect-error a misspelt control
defineGame({ actions: { jump: ['Spacebar'] } });
// @ts-expect-error a misspelt parameter
void simulate(tuned, { params: { lifes: 1 } });
// @ts-expect-error a parameter of another type
void simulate(tuned, { params: { lives: '1' } });
// @ts-expect-error a sound for an image
Sprite({ image: assets.beep });
// @ts-expect-error an image for a sound
world.playSound(assets.hero);
// @ts-expect-error a missing payload
world.emit(Scored);
// @ts-expect-error a wrong payload
world.send(Scored, { point: 1 });

const { scenes, goToScene, sceneData } = typedScenes<{ title: void; level: { place: string } }, 'start'>();
const title: Scene<void, 'start'> = {
  systems: [
    (world) => world.input.justPressed('start') && goToScene(world, 'level', { data: { place: 'forest' } }),
    // @ts-expect-error There is no such action.
    (world) => world.input.justPressed('strat'),
    // @ts-expect-error There is no such scene.
    (world) => goToScene(world, 'levle'),
    // @ts-expect-error The level needs data.
    (world) => goToScene(world, 'level'),
    // @ts-expect-error The data has no such key.
    (world) => sceneData(world, 'level').plcae,
  ],
};
scenes({ title, level: { enter: (world, { place }) => place.length && goToScene(world, 'title') } });
// @ts-expect-error A scene is missing.
scenes({ title });
const greedy: Scene<{ place: string; lives: number }> = { enter: (_world, { lives }) => lives };
// @ts-expect-error The scene needs data that nobody has to give.
scenes({ title, level: greedy });
// @ts-expect-error The first scene gets no data.
scenes({ title, level: {} }, { first: 'level' });
// @ts-expect-error There is no such action.
scenes({ title, level: { systems: [(world) => world.input.isDown('strat')] } });
// @ts-expect-error There is no such action.
defineGame({ actions: { back: ['KeyZ'] }, systems: [holdToRewind('bcak')] });
