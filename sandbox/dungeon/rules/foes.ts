import { Collider, type Entity, Lifetime, Velocity, type World, math, worldPose } from 'tandem-engine';
import { Chase, ChaseTarget } from 'tandem-engine/paths';
import { between, canSee, isWall, nearest, roomOf, towards } from './places';
import { spawnAt } from './spawn';
import { Bolt, Foe, type FoeKind, Quest, Thing, isInPlay, kindOf, tell } from './state';

/** `speed` and `recoil` are in pixels a second. A foe wakes once the way to a hero is shorter than its `range`. */
export const STATS = {
  slime: { health: 4, speed: 30, radius: 5, recoil: 130, range: 110 },
  bat: { health: 2, speed: 72, radius: 4, recoil: 160, range: 130 },
  skeleton: { health: 6, speed: 50, radius: 5, recoil: 130, range: 170 },
  mage: { health: 5, speed: 26, radius: 5, recoil: 110, range: 140 },
  king: { health: 72, speed: 30, radius: 7, recoil: 25, range: 400 },
};
const BOLT_SPEED = 85;

export const statsOf = (world: World, foe: Entity): (typeof STATS)[FoeKind] =>
  STATS[kindOf(world, foe) as FoeKind];

export function makeFoe(world: World, foe: Entity, kind: FoeKind): void {
  const { health, speed, radius, range } = STATS[kind];
  world.add(
    foe,
    Thing({ kind }),
    Foe({ health }),
    Velocity,
    Collider({ radius, response: 'push', mass: kind === 'king' ? 20 : 1 }),
    Chase({ speed, maxCost: range, stopDistance: kind === 'mage' ? 64 : 0 }),
  );
}

export function steerFoes(world: World): void {
  const isOn = isInPlay(world);
  const { stagger, reload } = world.columns(Foe);
  for (const foe of world.query(Foe)) {
    const kind = kindOf(world, foe);
    const isAwake = isOn && (kind !== 'king' || world.resource(Quest).isKingAwake);
    stagger[foe] = Math.max(stagger[foe] - world.dt, 0);
    world.set(foe, Chase, { paused: !isAwake || stagger[foe] > 0 });
    if (!isAwake) world.set(foe, Velocity, { x: 0, y: 0 });
    if (!isAwake || (kind !== 'mage' && kind !== 'king')) continue;

    const hero = nearest(world, foe, world.query(ChaseTarget), 130);
    if (!hero || roomOf(world, hero) !== roomOf(world, foe) || !canSee(world, foe, hero)) continue;
    if ((reload[foe] -= world.dt) <= 0) cast(world, foe, between(world, foe, hero).angle);
  }
}

/** A mage throws one bolt. The king throws a ring, and every third time raises two skeletons instead. */
function cast(world: World, foe: Entity, angle: number): void {
  const volleys = world.get(foe, Foe).volleys + 1;
  const isKing = kindOf(world, foe) === 'king';
  world.set(foe, Foe, { reload: isKing ? 2.4 : 1.9, volleys });
  tell(world, 'cast', foe);
  if (isKing && volleys % 3 === 0 && world.query(Foe).length < 30) {
    for (const x of [-2, 2]) makeFoe(world, spawnAt(world, 'skeleton', foe, { x, y: 0 }), 'skeleton');
    return;
  }
  const count = isKing ? 9 : 1;
  for (let i = 0; i < count; i++) {
    const velocity = Velocity(towards(angle + (i * math.TAU) / count, BOLT_SPEED));
    world.add(spawnAt(world, 'bolt', foe), Bolt, velocity, Lifetime({ seconds: 2.5 }));
  }
}

export function stopBolts(world: World): void {
  for (const bolt of world.query(Bolt))
    if (!isInPlay(world) || isWall(world, worldPose(world, bolt))) world.despawn(bolt);
}
