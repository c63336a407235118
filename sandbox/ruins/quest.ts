// The level and what is to be done in it: weigh the plate down, defeat the guards and take the sunstone.
import { PlayerLeft, Transform, Visibility, type World, reportResult } from 'tandem-engine';
import { Passable, type Vec3, findNode, nodeExtras, spawnModel, vec3, worldPosition } from 'tandem-engine/3d';
import { BodyShape3D, Character3D, RigidBody3D, bodyContactsOf3D } from 'tandem-engine/3d/physics';
import {
  Chase3D,
  ChaseTarget,
  NavAgent,
  NavIgnored,
  NavMesh,
  PathObstacle3D,
} from 'tandem-engine/navigation';
import { assets } from './assets';
import {
  Crate,
  Fighter,
  Gate,
  GateOpened,
  Guard,
  Hero,
  Level,
  Pillar,
  PillarCore,
  Plate,
  Quest,
  Restart,
  Sunstone,
  heroOf,
  isStanding,
} from './state';

/** Metres, and metres a second. */
const [CRATE_SIZE, GATE_DROP, GATE_SPEED, GUARD_SIGHT, GUARD_SPEED] = [0.9, 4.1, 2, 10, 2.8];

/** The custom properties of the level's nodes. A fence is an unseen wall of that `size`. */
interface Marks {
  role: 'solid' | 'core' | 'pillar' | 'scenery' | 'fence' | 'gate' | 'plate' | 'sunstone' | 'crate' | 'guard';
  size?: Vec3;
}

export function buildLevel(world: World): void {
  const level = spawnModel(world, assets.level, Level, NavMesh({ radius: 0.4 }));
  for (const { entity, extras } of nodeExtras<Marks>(world, level)) {
    const { role } = extras;
    // The level's boxes are what bodies, paths and the camera meet.
    if (role === 'solid' || role === 'core') world.add(entity, BodyShape3D, Visibility({ visible: false }));
    else world.add(entity, NavIgnored, Passable);

    if (role === 'fence') {
      const [width, height, depth] = extras.size!;
      world.add(entity, BodyShape3D({ width, height, depth }));
    } else if (role === 'core') {
      world.add(entity, PillarCore);
    } else if (role === 'pillar') {
      world.add(entity, Pillar({ height: extras.size![1] }));
    } else if (role === 'gate') {
      const shape = BodyShape3D({ width: 3, height: 4, depth: 0.3, offsetY: 2 });
      world.add(entity, Gate, RigidBody3D({ type: 'kinematic' }), shape, PathObstacle3D);
    } else if (role === 'plate') {
      world.add(entity, Plate, BodyShape3D({ width: 1.6, height: 0.4, depth: 1.6, sensor: true }));
    } else if (role === 'sunstone') {
      world.add(entity, Sunstone, BodyShape3D({ radius: 0.8, sensor: true }));
    }
  }
  populate(world);
}

function populate(world: World): void {
  for (const { entity, extras } of nodeExtras<Marks>(world, world.single(Level))) {
    const place = Transform(vec3.fields(worldPosition(world, entity)));
    if (extras.role === 'crate') {
      const shape = BodyShape3D({ width: CRATE_SIZE, height: CRATE_SIZE, depth: CRATE_SIZE });
      world.spawn(Crate, Passable, place, RigidBody3D, shape);
    } else if (extras.role === 'guard') {
      world.spawn(
        Guard,
        Passable,
        place,
        Character3D,
        Fighter({ health: 3, maxHealth: 3, swingTime: 1.3, yaw: Math.PI }),
        Chase3D({ speed: GUARD_SPEED, stopDistance: 1.3, maxCost: GUARD_SIGHT }),
        NavAgent({ moves: false, turnSpeed: 0 }),
      );
    }
  }
}

function spawnHero(world: World, player: number): void {
  const [x, y, z] = worldPosition(world, findNode(world, world.single(Level), 'Start'));
  world.spawn(
    Hero({ player }),
    Passable,
    Transform({ x: x + player * 1.2, y, z }),
    Character3D,
    Fighter({ health: 8, maxHealth: 8, swingTime: 0.55 }),
    ChaseTarget,
  );
}

export function seatPlayers(world: World): void {
  for (const { player } of world.events(PlayerLeft)) {
    const hero = heroOf(world, player);
    if (hero) world.despawn(hero);
  }
  for (const { index } of world.players) if (!heroOf(world, index)) spawnHero(world, index);
}

/** Only once the quest has ended, so that nobody can spoil another's game. */
export function restart(world: World): void {
  const quest = world.resource(Quest);
  if (quest.outcome === 'playing' || !world.events(Restart).length) return;
  for (const entity of [...world.query(Fighter), ...world.query(Crate)]) world.despawn(entity);
  world.set(world.single(Gate), Gate, { open: false });
  world.teleport(world.single(Gate), { y: 0 });
  Object.assign(quest, { outcome: 'playing', seconds: 0 });
  populate(world);
}

export function workGate(world: World): void {
  const gate = world.single(Gate);
  if (!world.get(gate, Gate).open && bodyContactsOf3D(world, world.single(Plate), Crate).length) {
    world.set(gate, Gate, { open: true });
    world.emit(GateOpened);
  }
  const { y } = world.get(gate, Transform);
  if (world.get(gate, Gate).open && y > -GATE_DROP)
    world.set(gate, Transform, { y: y - GATE_SPEED * world.dt });
}

export function judge(world: World): void {
  const [quest, heroes] = [world.resource(Quest), world.query(Hero)];
  if (quest.outcome !== 'playing' || !heroes.length) return;
  quest.seconds += world.dt;
  if (!heroes.some((hero) => isStanding(world, hero))) quest.outcome = 'lost';
  else if (!world.query(Guard).length && bodyContactsOf3D(world, world.single(Sunstone), Hero).length)
    quest.outcome = 'won';
  if (quest.outcome !== 'playing') reportResult(world, { ...quest });
}
