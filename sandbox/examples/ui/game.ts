import {
  Bindings,
  Camera,
  Circle,
  Lifetime,
  LoopingSound,
  Rectangle,
  Text,
  Transform,
  Velocity,
  Volumes,
  type World,
  childOf,
  defineGame,
  math,
  sound,
  tag,
} from 'tandem-engine';
import { HighScores, highScores, recordScore, storage } from 'tandem-engine/storage';
import { Anchor, Label, TouchButton, TouchStick, activeMenu, pins, ui, widget } from 'tandem-engine/ui';
import { Settings, runMenu, spawnMenu } from './menu';

const Hero = tag('Hero');
const NameTag = tag('NameTag');
const FLOOR = -130;

function setup(world: World): void {
  world.spawn(Camera({ width: 800, height: 500, fit: 'expand', clearColor: '#26356b' }));
  world.spawn(
    Transform({ y: FLOOR - 24 }),
    Rectangle({ width: 8000, height: 2000, anchorY: 1, color: '#141b38' }),
  );
  world.spawn(LoopingSound({ sound: 'music', volume: 0.5 }));
  const hero = world.spawn(
    Hero,
    Transform({ x: -320, y: FLOOR, z: 1 }),
    Circle({ radius: 24, color: 'gold' }),
    Velocity,
  );
  world.spawn(childOf(hero), NameTag, Transform({ y: 44 }), Text({ size: 18 }));

  world.spawn(Label({ id: 'best' }), Anchor({ at: 'top-left' }));
  world.spawn(TouchStick({ x: 'move' }), Anchor({ at: 'bottom-left', margin: 56 }));
  world.spawn(TouchButton({ action: 'jump', text: 'Jump' }), Anchor({ at: 'bottom-right', margin: 72 }));
  spawnMenu(world);
}

/** Each jump in the air goes higher, and the greatest height is kept. */
function hop(world: World): void {
  const hero = world.single(Hero);
  const { speed, trail, name } = world.resource(Settings);
  const { x, y } = world.get(hero, Transform);
  const before = world.get(hero, Velocity).y;
  const plays = !activeMenu(world);
  const jumps = plays && world.input.justPressed('jump');
  const rise = jumps ? 600 : y > FLOOR ? before - 1800 * world.dt : 0;
  world.set(hero, Velocity, { x: plays ? world.input.axis('move') * speed : 0, y: rise });
  world.set(hero, Transform, { x: math.clamp(x, -376, 376), y: Math.max(y, FLOOR) });
  if (jumps) world.playSound('jump');
  if (before > 0 && rise <= 0) recordScore(world, 'height', Math.round(y - FLOOR), { name, size: 1 });
  if (trail && plays) {
    world.spawn(Transform({ x, y }), Circle({ radius: 14, color: '#ffd70030' }), Lifetime({ seconds: 0.25 }));
  }
}

function showNames(world: World): void {
  const [best] = highScores(world, 'height');
  world.set(widget(world, 'best'), Label, { text: best ? `Highest jump: ${best.score} ${best.name}` : '' });
  world.set(world.single(NameTag), Text, { text: world.resource(Settings).name });
}

export default defineGame({
  assets: {
    music: sound(new URL('../../pong/assets/music.wav', import.meta.url)),
    jump: sound(new URL('../../pong/assets/hit.wav', import.meta.url)),
  },
  actions: {
    move: { negative: ['KeyA'], positive: ['KeyD'], gamepad: 'LeftX' },
    jump: ['Space', 'PadA'],
    menu: ['Escape', 'PadStart'],
  },
  plugins: [
    ui(),
    pins(),
    storage({ name: 'settings-example', keep: [Settings, Volumes, Bindings, HighScores] }),
  ],
  setup,
  systems: [runMenu, hop, { run: showNames, atStart: true }],
});
