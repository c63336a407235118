import { type Entity, Transform, type World, childOf, math } from 'tandem-engine';
import { CameraRig, animate, tweenTo } from 'tandem-engine/motion';
import { BodyShape, Character } from 'tandem-engine/physics';
import { SheetSprite } from 'tandem-engine/sheets';
import { assets } from './assets';
import { spray } from './effects';
import { Hero, Run } from './state';

// Pixels and seconds. A tile is 16 pixels, and a full jump clears three and a half.
export const GRAVITY = 900;
export const JUMP_SPEED = 315;
const RUN_SPEED = 115;
const PUSH_SPEED = 50;
const GRIP = { ground: 1000, air: 750 };
/** A jump still works this long after running off an edge, and this long before landing. */
const COYOTE_TIME = 0.1;
const JUMP_BUFFER = 0.12;
const LOOK_AHEAD = 28;
const FEET = -8;

export function spawnHero(world: World, hero: Entity): void {
  const sprite = world.spawn(
    childOf(hero),
    Transform({ z: 1 }),
    SheetSprite({ sheet: assets.hero, clip: 'idle' }),
  );
  world.add(
    hero,
    Hero({ sprite }),
    Character({ stepHeight: 3, maxFallSpeed: 330, strength: 8 }),
    BodyShape({ width: 10, height: 16, layer: 'hero' }),
  );
  world.set(world.single(CameraRig), CameraRig, { target: hero });
}

export function steerHero(world: World): void {
  const { input, dt } = world;
  const run = world.resource(Run);
  for (const hero of world.query(Hero, Character)) {
    const { vx, vy, grounded, airTime, wall } = world.get(hero, Character);
    const obeys = run.phase !== 'finished';
    const move = obeys ? input.axis('move') : 0;
    const waiting = world.get(hero, Hero).jumpWish - dt;
    const jumpWish = obeys && input.justPressed('jump') ? JUMP_BUFFER : Math.max(waiting, 0);
    if (run.phase === 'ready' && (move || jumpWish)) run.phase = 'running';

    const speed = grounded && wall * move > 0 ? PUSH_SPEED : RUN_SPEED;
    world.set(hero, Hero, { jumpWish });
    world.set(hero, Character, {
      vx: math.moveTowards(vx, move * speed, (grounded ? GRIP.ground : GRIP.air) * dt),
      dropThrough: obeys && input.isDown('drop'),
    });
    if (jumpWish && airTime < COYOTE_TIME && vy <= 0) {
      launch(world, hero, JUMP_SPEED);
      spray(world, 'dust', hero, FEET);
      world.playSound(assets.jump);
    }
    world.set(hero, Character, { gravityScale: weight(world, hero) });
  }
}

/** Heavy once jump is let go, which makes low hops, and light at the top of a full jump, for aiming. */
function weight(world: World, hero: Entity): number {
  const { vy } = world.get(hero, Character);
  const soars = world.input.isDown('jump') || world.get(hero, Hero).thrown;
  if (soars && Math.abs(vy) < 35) return 0.6;
  return vy < 0 ? 1.25 : soars ? 1 : 2.8;
}

export function launch(world: World, hero: Entity, speed: number, thrown = false): void {
  world.set(hero, Character, { vy: speed, airTime: COYOTE_TIME });
  world.set(hero, Hero, { jumpWish: 0, thrown, falling: 0 });
  squash(world, hero, -0.25);
}

function squash(world: World, hero: Entity, amount: number): void {
  const from = { scaleX: 1 + amount, scaleY: 1 - amount, y: FEET * amount };
  const recover = tweenTo(
    Transform,
    { scaleX: 1, scaleY: 1, y: 0 },
    { from, seconds: 0.18, ease: 'quadOut' },
  );
  animate(world, world.get(hero, Hero).sprite, recover);
}

export function showHero(world: World): void {
  for (const hero of world.query(Hero, Character)) {
    const { vx, vy, grounded, wall } = world.get(hero, Character);
    const { sprite, falling } = world.get(hero, Hero);
    if (grounded && falling > 120) {
      squash(world, hero, falling / 1100);
      spray(world, 'dust', hero, FEET);
      world.playSound(assets.land);
    }
    world.set(hero, Hero, { falling: -vy });

    const finished = world.resource(Run).phase === 'finished';
    const move = finished ? 0 : world.input.axis('move');
    const standing = finished ? 'cheer' : wall ? 'push' : Math.abs(vx) > 5 ? 'run' : 'idle';
    world.set(sprite!, SheetSprite, { clip: grounded ? standing : vy > 0 ? 'jump' : 'fall' });
    if (move) world.set(sprite!, SheetSprite, { flipX: move < 0 });
  }
}

/** The camera looks ahead, and follows a fall at once but a jump only when it has landed. */
export function leadCamera(world: World): void {
  const camera = world.single(CameraRig);
  const { offsetX, offsetY, aimY } = world.get(camera, CameraRig);
  for (const hero of world.query(Hero, Character)) {
    const { vx, grounded } = world.get(hero, Character);
    const isLeaping = !grounded && world.get(hero, Transform).y + offsetY > aimY;
    world.set(camera, CameraRig, {
      offsetX: math.clamp(offsetX + (vx / 2) * world.dt, -LOOK_AHEAD, LOOK_AHEAD),
      deadZoneHeight: isLeaping ? 120 : 0,
    });
  }
}
