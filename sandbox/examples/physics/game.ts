import {
  Camera,
  Circle,
  type Entity,
  Polygon,
  Rectangle,
  Transform,
  type World,
  defineGame,
  rewind,
} from 'tandem-engine';
import { BodyShape, Character, Joint, RigidBody, physics } from 'tandem-engine/physics';

const GROUND = '#2c3a66';

function block(world: World, x: number, y: number, width: number, height: number, color: string): Entity {
  return world.spawn(
    Transform({ x, y }),
    Rectangle({ width, height, color, radius: 4 }),
    BodyShape({ width, height }),
  );
}

function ball(world: World, x: number, y: number, radius: number, color: string): Entity {
  const shape = BodyShape({ radius, density: 3, restitution: 0.3 });
  return world.spawn(Transform({ x, y }), Circle({ radius, color }), shape, RigidBody);
}

function setup(world: World): void {
  world.spawn(Camera({ width: 800, height: 500, fit: 'expand', clearColor: '#10162b' }));
  block(world, 0, -480, 4000, 600, GROUND);
  for (const x of [-420, 420]) block(world, x, 0, 40, 2000, GROUND);
  const points: [number, number][] = [
    [-400, -181],
    [-400, -90],
    [-340, -90],
    [-190, -181],
  ];
  world.spawn(Polygon({ points, color: GROUND }), BodyShape({ points }));
  world.set(block(world, -240, -10, 120, 10, '#5871c4'), BodyShape, { oneWay: true });

  for (let row = 0; row < 6; row++) {
    for (let i = 0; i < 6 - row; i++) {
      const color = `hsl(${12 + row * 9} 88% 62%)`;
      world.add(block(world, 110 + i * 38 + row * 19, -162 + row * 36, 36, 36, color), RigidBody);
    }
  }

  // A wrecking ball, on a chain of hinges.
  let b: Entity | null = null;
  for (let link = 0; link < 12; link++) {
    const a: Entity = block(world, 47 - link * 26, 230, 22, 8, '#8fa3e0');
    const anchor = b ? { anchorBX: -13 } : { anchorBX: 60, anchorBY: 230 };
    world.add(a, RigidBody, BodyShape({ density: 12 }), Joint({ a, b, anchorAX: 13, ...anchor }));
    b = a;
  }
  const a = ball(world, -276, 230, 28, '#e8ecff');
  world.add(a, Joint({ type: 'weld', a, b, anchorAX: 24, anchorBX: -13 }));

  world.add(block(world, -360, -60, 26, 44, '#4fe0b0'), Character({ stepHeight: 8 }));
}

function control(world: World): void {
  const { input } = world;
  const hero = world.single(Character);
  const jumps = input.justPressed('jump') && world.get(hero, Character).airTime < 0.1;
  world.set(hero, Character, { vx: input.axis('run') * 220, dropThrough: input.isDown('drop') });
  if (jumps) world.set(hero, Character, { vy: 520 });
  if (input.justPressed('ball')) ball(world, input.pointer.x, input.pointer.y, 16, '#ff6fa5');
  if (input.justPressed('rewind')) rewind(world, { while: 'rewind' });
}

export default defineGame({
  plugins: [physics({ gravity: { y: -1000 } })],
  actions: {
    run: { negative: ['ArrowLeft'], positive: ['ArrowRight'] },
    jump: ['ArrowUp', 'Space'],
    drop: ['ArrowDown'],
    ball: ['MouseLeft', 'Touch'],
    rewind: ['KeyR'],
  },
  history: true,
  setup,
  systems: [control],
});
