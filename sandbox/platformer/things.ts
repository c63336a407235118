import { type Entity, Text, Transform, type World, math } from 'tandem-engine';
import { animate, tweenBy, wait } from 'tandem-engine/motion';
import { BodyShape, Character, RigidBody, raycastBodies } from 'tandem-engine/physics';
import { SheetSprite } from 'tandem-engine/sheets';
import type { ObjectData, ObjectSpawner } from 'tandem-engine/tiled';
import { assets } from './assets';
import { spawnHero } from './hero';
import { Coin, Crate, Enemy, Flag, Hint, INK, Mushroom, Walker } from './state';

const WALK_SPEED = 26;
const PATROL_SPEED = 42;

const look = (clip: string, time = 0): ReturnType<typeof SheetSprite> =>
  SheetSprite({ sheet: assets.things, clip, time });
const PICKUP = { sensor: true, layer: 'pickup', hits: 'hero' };

/** Goes to and fro by the object's `right` and `up`. */
function patrol(world: World, entity: Entity, { properties }: ObjectData): void {
  const [x, y] = [Number(properties.right ?? 0), Number(properties.up ?? 0)];
  const leg = { seconds: math.hypot(x, y) / PATROL_SPEED, ease: 'sineInOut' } as const;
  world.add(entity, RigidBody({ type: 'kinematic' }));
  const steps = [
    tweenBy(Transform, { x, y }, leg),
    wait(0.3),
    tweenBy(Transform, { x: -x, y: -y }, leg),
    wait(0.3),
  ];
  animate(world, entity, steps, { loop: true });
}

/** What each class of object in a map becomes. */
export const objects: Record<string, ObjectSpawner> = {
  hero: spawnHero,
  coin: (world, entity, { x }) =>
    world.add(entity, Coin, look('coin', (x / 160) % 0.6), BodyShape({ radius: 7, ...PICKUP })),
  flag: (world, entity) =>
    world.add(entity, Flag, look('flag'), BodyShape({ width: 6, height: 160, offsetY: 72, ...PICKUP })),
  mushroom: (world, entity) =>
    world.add(
      entity,
      Mushroom,
      look('mushroom'),
      BodyShape({ width: 12, height: 10, offsetY: -3, ...PICKUP }),
    ),
  crate: (world, entity) =>
    world.add(entity, Crate, look('crate'), RigidBody, BodyShape({ width: 16, height: 16 })),
  beetle: (world, entity) =>
    world.add(
      entity,
      Enemy,
      Walker,
      look('beetle'),
      Character,
      BodyShape({ width: 13, height: 10, offsetY: -3 }),
    ),
  bat(world, entity, object) {
    world.add(entity, Enemy, look('bat'), BodyShape({ width: 14, height: 7, hits: 'hero' }));
    patrol(world, entity, object);
  },
  lift(world, entity, object) {
    world.add(entity, look('lift'), BodyShape({ width: 48, height: 6, oneWay: true }));
    patrol(world, entity, object);
  },
  hint(world, entity, { properties }) {
    const style = { size: 8, lineHeight: 1.375, color: INK.light, outline: 1, outlineColor: INK.dark };
    world.add(
      entity,
      Hint({ text: String(properties.text) }),
      Text({ font: assets.letters, align: 'center', ...style }),
    );
  },
};

/** Beetles turn at walls, edges and spikes. */
export function walkBeetles(world: World): void {
  for (const beetle of world.query(Walker, Character)) {
    const { x, y } = world.get(beetle, Transform);
    const { wall, grounded } = world.get(beetle, Character);
    let { direction } = world.get(beetle, Walker);
    const probe = { x: x + direction * 9, y, directionX: 0, directionY: -1, maxDistance: 12 };
    const ahead = raycastBodies(world, probe, { sensors: true, layers: ['default', 'hazard'] });
    const isSafe = ahead && ahead.normalY > 0.9 && !world.get(ahead.entity, BodyShape).sensor;
    if (wall === direction || (grounded && !isSafe)) direction = -direction;
    world.set(beetle, Walker, { direction });
    world.set(beetle, Character, { vx: direction * WALK_SPEED });
    world.set(beetle, SheetSprite, { flipX: direction < 0 });
  }
}
