import {
  Camera,
  Circle,
  Line,
  Polygon,
  Rectangle,
  Transform,
  Velocity,
  type World,
  childOf,
  defineGame,
  math,
  tag,
} from 'tandem-engine';

const Follower = tag('Follower');

function setup(world: World): void {
  world.spawn(Camera({ width: 800, height: 500, fit: 'expand', clearColor: '#10162b' }));

  const wheel = world.spawn(Velocity({ spin: 0.2 }));
  for (let spoke = 0; spoke < 6; spoke++) {
    const color = `hsl(${spoke * 60} 85% 62%)`;
    const arm = world.spawn(
      childOf(wheel),
      Transform({ angle: (spoke * math.TAU) / 6 }),
      Line({ fromX: 70, toX: 110, width: 8, cap: 'round', color }),
    );
    const corners = spoke + 3;
    const corner = (i: number): [number, number] => [
      45 * math.cos((i * math.TAU) / corners),
      45 * math.sin((i * math.TAU) / corners),
    ];
    const points = Array.from({ length: corners }, (_, i) => corner(i));
    world.spawn(
      childOf(arm),
      Transform({ x: 175 }),
      Velocity({ spin: -0.6 }),
      Polygon({ points, color, outline: 4 }),
    );
  }
  for (const x of [-320, 320]) {
    world.spawn(
      Transform({ x }),
      Rectangle({
        width: 80,
        height: 300,
        radius: 28,
        color: '#1d2950',
        outline: 3,
        outlineColor: '#5871c4',
      }),
    );
  }
  world.spawn(Follower, Circle({ radius: 44, color: '#ffffff30', outline: 6, blend: 'additive' }));
}

function followPointer(world: World): void {
  const ring = world.single(Follower);
  const { x, y } = world.get(ring, Transform);
  const { pointer } = world.input;
  world.set(ring, Transform, {
    x: math.damp(x, pointer.x, 12, world.dt),
    y: math.damp(y, pointer.y, 12, world.dt),
  });
}

export default defineGame({ setup, systems: [followPointer] });
