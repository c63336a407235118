// How heroes and guards move and strike.
import { type Entity, type World, math } from 'tandem-engine';
import { Orientation, type Vec3, euler, forward, vec3, worldPosition } from 'tandem-engine/3d';
import { Character3D, applyImpulse3D, bodyShapesAt3D } from 'tandem-engine/3d/physics';
import { Chase3D, ChaseTarget, NavAgent } from 'tandem-engine/navigation';
import {
  type Action,
  Crate,
  Crumbled,
  Fighter,
  Guard,
  Heading,
  Hero,
  Quest,
  Struck,
  Swung,
  heroOf,
  isStanding,
} from './state';

/** Metres a second. */
export const RUN_SPEED = 5;
const [JUMP_SPEED, KNOCK_BACK] = [7, 5];
/** How quickly velocity and facing approach what is wanted, for each second. */
const [GRIP, TURNING] = [12, 14];
/** Seconds. A fallen hero gets up again if the other holds out. */
const [REELING, LYING_HERO, LYING_GUARD] = [0.3, 6, 0.9];
/** Metres from a guard at which it starts to swing. */
const GUARD_REACH = 1.9;

/** The health that heroes regain when a guard crumbles. */
const HEALING = 2;

const canAct = (world: World, fighter: Entity): boolean =>
  world.get(fighter, Fighter).stun <= 0 && world.resource(Quest).outcome === 'playing';

function move(world: World, fighter: Entity, wantedX: number, wantedZ: number): void {
  const { vx, vz } = world.get(fighter, Character3D);
  const share = (world.get(fighter, Fighter).stun > 0 ? GRIP / 2 : GRIP) * world.dt;
  world.set(fighter, Character3D, { vx: math.lerp(vx, wantedX, share), vz: math.lerp(vz, wantedZ, share) });
}

function face(world: World, fighter: Entity, x: number, z: number): void {
  const before = world.get(fighter, Fighter).yaw;
  const turn = x || z ? math.wrapAngle(math.atan2(-x, -z) - before) : 0;
  const yaw = math.wrapAngle(before + turn * TURNING * world.dt);
  world.set(fighter, Fighter, { yaw });
  world.add(fighter, Orientation(euler({ yaw })));
}

function startSwing(world: World, entity: Entity): void {
  const { swing, swingTime } = world.get(entity, Fighter);
  if (swing > 0) return;
  world.set(entity, Fighter, { swing: swingTime });
  world.emit(Swung, { entity });
}

export function steerHeroes(world: World<Action>): void {
  for (const player of world.players) {
    const [hero, { input }] = [heroOf(world, player.index)!, player];
    if (!canAct(world, hero)) {
      move(world, hero, 0, 0);
      continue;
    }
    const [right, ahead] = [input.axis('x'), input.axis('y')];
    const { swing } = world.get(hero, Fighter);
    const speed = RUN_SPEED * Math.min(math.hypot(right, ahead), 1) * (swing > 0 ? 0.4 : 1);
    const way = player.get(Heading).yaw + math.atan2(-right, ahead);
    const [x, z] = [-math.sin(way) * speed, -math.cos(way) * speed];
    move(world, hero, x, z);
    face(world, hero, x, z);
    const { airTime, vy } = world.get(hero, Character3D);
    if (input.justPressed('jump') && airTime < 0.1 && vy <= 0)
      world.set(hero, Character3D, { vy: JUMP_SPEED });
    if (input.isDown('strike') || input.justPressed('strike')) startSwing(world, hero);
  }
}

/** Navigation works out each guard's velocity, and its body takes that among the crates and heroes. */
export function steerGuards(world: World): void {
  for (const guard of world.query(Guard)) {
    const { quarry, state } = world.get(guard, Chase3D);
    const isFree = canAct(world, guard) && world.get(guard, Fighter).swing <= 0;
    const { vx, vz } = isFree ? world.get(guard, NavAgent) : { vx: 0, vz: 0 };
    const gap =
      isFree &&
      quarry &&
      state !== 'lost' &&
      vec3.subtract(worldPosition(world, quarry), worldPosition(world, guard));
    const isClose = gap && vec3.length(gap) < GUARD_REACH;
    move(world, guard, vx, vz);
    face(world, guard, isClose ? gap[0] : vx, isClose ? gap[2] : vz);
    if (isClose && vec3.angle(forward(world, guard), [gap[0], 0, gap[2]]) < 0.3) startSwing(world, guard);
  }
}

function wound(world: World, victim: Entity, way: Vec3): void {
  const health = world.get(victim, Fighter).health - 1;
  const isHero = world.has(victim, Hero);
  world.set(victim, Fighter, { health });
  // Only death stops a guard's swing, so a hero has to step aside.
  if (!isHero && health && world.get(victim, Fighter).swing > 0) return;
  const lying = isHero ? LYING_HERO : LYING_GUARD;
  world.set(victim, Fighter, { swing: 0, stun: health ? REELING : lying });
  world.set(victim, Character3D, { vx: way[0] * KNOCK_BACK, vz: way[2] * KNOCK_BACK });
  if (isHero && !health) world.remove(victim, ChaseTarget);
}

function landBlow(world: World, attacker: Entity): void {
  const way = forward(world, attacker);
  const center = vec3.addScaled(vec3.add(worldPosition(world, attacker), [0, 0.9, 0]), way, 0.9);
  const Foe = world.has(attacker, Hero) ? Guard : Hero;
  for (const entity of bodyShapesAt3D(world, { center, radius: Foe === Guard ? 0.9 : 0.75 })) {
    const isCrate = world.has(entity, Crate);
    if (!isCrate && !(world.has(entity, Foe) && isStanding(world, entity))) continue;
    const point = vec3.add(worldPosition(world, entity), [-way[0] * 0.3, isCrate ? 0.2 : 1.2, -way[2] * 0.3]);
    if (isCrate) applyImpulse3D(world, entity, { x: way[0] * 3, y: 3.5, z: way[2] * 3, at: point });
    else wound(world, entity, way);
    world.emit(Struck, { entity, point });
  }
}

function healHeroes(world: World): void {
  for (const hero of world.query(Hero)) {
    const { health, maxHealth } = world.get(hero, Fighter);
    if (health > 0) world.set(hero, Fighter, { health: Math.min(health + HEALING, maxHealth) });
  }
}

export function fight(world: World): void {
  if (world.resource(Quest).outcome !== 'playing') return;
  for (const fighter of [...world.query(Fighter)]) {
    const { health, maxHealth, swing, swingTime, stun } = world.get(fighter, Fighter);
    world.set(fighter, Fighter, { swing: Math.max(swing - world.dt, 0), stun: Math.max(stun - world.dt, 0) });
    if (swing > swingTime / 2 && world.get(fighter, Fighter).swing <= swingTime / 2) landBlow(world, fighter);
    if (health > 0 || stun > world.dt) continue;
    if (world.has(fighter, Hero)) {
      world.add(fighter, ChaseTarget);
      world.set(fighter, Fighter, { health: maxHealth / 2 });
    } else {
      world.emit(Crumbled, { point: worldPosition(world, fighter) });
      world.despawn(fighter);
      healHeroes(world);
    }
  }
}
