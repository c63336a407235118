// The rules. They run in each player's worker and on the server, and hold no network code.
import {
  Collider,
  type Entity,
  Lifetime,
  PlayerJoined,
  PlayerLeft,
  Transform,
  Velocity,
  type World,
  collisions,
  contactsStarted,
  defineGame,
  every,
  math,
  reportResult,
} from 'tandem-engine';
import { assets } from './looks';
import { Aim, Exploded, FIELD, LIVES, Rock, Round, Ship, Star } from './state';
import { view } from './view';

/** Units a second. */
const SHIP_SPEED = 480;
/** How far from the middle things may be. */
const REACH = FIELD.width / 2 - 32;

const isPlaying = (world: World): boolean => world.resource(Round).lives > 0;
const shipOf = (world: World, player: number): Entity | undefined =>
  world.query(Ship).find((ship) => world.get(ship, Ship).player === player);

function seatPlayers(world: World): void {
  for (const { player } of world.events(PlayerLeft)) world.despawn(shipOf(world, player)!);
  for (const { player } of world.events(PlayerJoined)) {
    const x = world.random.range(-REACH, REACH);
    world.spawn(Ship({ player }), Transform({ x, y: -220 }), Collider({ radius: 24 }));
  }
}

function steer(world: World): void {
  const { x, angle } = world.columns(Transform);
  for (const player of world.players) {
    const ship = shipOf(world, player.index)!;
    const aim = player.get(Aim);
    const push = aim.isDown ? math.clamp((aim.x - x[ship]) / 30, -1, 1) : player.input.axis('move');
    x[ship] = math.clamp(x[ship] + push * SHIP_SPEED * world.dt, -REACH, REACH);
    angle[ship] = math.lerp(angle[ship], -push * 0.3, 0.2);
  }
}

function dropSomething(world: World): void {
  const { random } = world;
  const speed = random.range(160, 240) + world.resource(Round).stars * 6;
  world.spawn(
    random.chance(0.5) ? Star : Rock,
    Transform({ x: random.range(-REACH, REACH), y: FIELD.height }),
    Velocity({ y: -speed, spin: random.range(-2, 2) }),
    Collider({ radius: 20 }),
    Lifetime({ seconds: 8 }),
  );
}

function explode(world: World, entity: Entity): void {
  const { x, y } = world.get(entity, Transform);
  world.emit(Exploded, { x, y, isStar: world.has(entity, Star) });
  world.despawn(entity);
}

function collect(world: World): void {
  const round = world.resource(Round);
  for (const { other } of contactsStarted(world, Ship, Star)) {
    round.stars++;
    world.playSound(assets.chime);
    explode(world, other);
  }
  for (const { other } of contactsStarted(world, Ship, Rock)) {
    explode(world, other);
    if (--round.lives === 0) reportResult(world, { stars: round.stars });
  }
}

function playAgain(world: World): void {
  if (isPlaying(world) || !world.players.some(({ input }) => input.justPressed('again'))) return;
  for (const rock of world.query(Rock)) explode(world, rock);
  Object.assign(world.resource(Round), { stars: 0, lives: LIVES });
}

export default defineGame({
  players: { min: 1, max: 4, values: [Aim] },
  plugins: [collisions()],
  assets,
  actions: {
    move: { negative: ['ArrowLeft', 'KeyA'], positive: ['ArrowRight', 'KeyD'], gamepad: 'LeftX' },
    again: ['Space', 'Enter', 'Touch', 'MouseLeft', 'PadA'],
  },
  systems: [
    seatPlayers,
    steer,
    { run: dropSomething, when: [isPlaying, every(0.4)] },
    { run: collect, when: isPlaying },
    playAgain,
  ],
  local: view,
});
