// Bumper cars on a round floor. Whoever is pushed off gives a point to the one who touched them last.
import {
  type Entity,
  PlayerJoined,
  PlayerLeft,
  Transform,
  type World,
  component,
  event,
  f32,
  i32,
  math,
  tag,
} from 'tandem-engine';
import { BodyContactStarted, BodyShape, RigidBody } from 'tandem-engine/physics';

export const [FLOOR_RADIUS, CAR_RADIUS, CRATE_SIZE] = [420, 26, 44];
/** Units a second squared, units a second, and seconds. */
const [THRUST, DASH_SPEED, DASH_RECHARGE] = [900, 620, 1.5];
const CRATES = 8;

/** `recharge` is the seconds until it can dash again. `bumpedBy` is a player's index, or -1. */
export const Car = component('Car', { player: i32(), score: i32(), recharge: f32(), bumpedBy: i32(-1) });
export const Crate = tag('Crate');
export const Bumped = event<{ x: number; y: number }>('Bumped');
export const Fell = event<{ x: number; y: number }>('Fell');

export const carOf = (world: World, player: number): Entity | undefined =>
  world.query(Car).find((car) => world.get(car, Car).player === player);

function somewhere({ random }: World, reach: number): { x: number; y: number } {
  const [angle, distance] = [random.range(0, math.TAU), random.range(0.4, 1) * reach];
  return { x: distance * math.cos(angle), y: distance * math.sin(angle) };
}

export function spawnCrates(world: World): void {
  for (let i = 0; i < CRATES; i++) {
    const shape = BodyShape({ width: CRATE_SIZE, height: CRATE_SIZE, density: 0.4, restitution: 0.4 });
    world.spawn(
      Crate,
      Transform(somewhere(world, FLOOR_RADIUS * 0.6)),
      RigidBody({ damping: 2, spinDamping: 2 }),
      shape,
    );
  }
}

/** Players may come and go at any time. */
export function seatPlayers(world: World): void {
  for (const { player } of world.events(PlayerLeft)) world.despawn(carOf(world, player)!);
  for (const { player } of world.events(PlayerJoined)) {
    const body = RigidBody({ damping: 1.6, lockRotation: true });
    world.spawn(
      Car({ player }),
      Transform(somewhere(world, FLOOR_RADIUS * 0.7)),
      body,
      BodyShape({ radius: CAR_RADIUS, restitution: 0.9 }),
    );
  }
}

export function drive(world: World<'x' | 'y' | 'dash'>): void {
  for (const { index, input } of world.players) {
    const car = carOf(world, index)!;
    const [x, y] = [input.axis('x'), input.axis('y')];
    const length = math.hypot(x, y);
    const dashes = length > 0 && input.justPressed('dash') && world.get(car, Car).recharge <= 0;
    const gain = dashes ? DASH_SPEED / length : (THRUST * world.dt) / Math.max(length, 1);
    const { vx, vy } = world.get(car, RigidBody);
    if (length) world.set(car, RigidBody, { vx: vx + x * gain, vy: vy + y * gain });
    world.set(car, Car, {
      recharge: dashes ? DASH_RECHARGE : Math.max(world.get(car, Car).recharge - world.dt, 0),
    });
  }
}

export function bump(world: World): void {
  for (const { a, b, x, y } of world.events(BodyContactStarted)) {
    world.emit(Bumped, { x, y });
    if (!world.has(a, Car) || !world.has(b, Car)) continue;
    world.set(a, Car, { bumpedBy: world.get(b, Car).player });
    world.set(b, Car, { bumpedBy: world.get(a, Car).player });
  }
}

export function fallOff(world: World): void {
  for (const body of world.query(RigidBody)) {
    const { x, y } = world.get(body, Transform);
    if (math.hypot(x, y) < FLOOR_RADIUS + CAR_RADIUS / 2) continue;
    world.emit(Fell, { x, y });
    world.teleport(body, somewhere(world, FLOOR_RADIUS * 0.5));
    world.set(body, RigidBody, { vx: 0, vy: 0 });
    if (!world.has(body, Car)) continue;
    const winner = carOf(world, world.get(body, Car).bumpedBy);
    if (winner) world.columns(Car).score[winner]++;
    world.set(body, Car, { bumpedBy: -1 });
  }
}
