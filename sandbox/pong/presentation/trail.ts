import { Sprite, Transform, Visibility, type World, component, entity, math } from 'tandem-engine';
import { assets } from '../assets';
import { BALL_RADIUS } from '../rules/court';
import { Ball, Serving } from '../rules/state';
import { COLORS } from '../theme';

const LINKS = 16;
/** Each link shows this many texels of trail.png. */
const SLICE = 16;

/** The trail is a chain. Each link goes where its leader was a tick ago, and stretches to where it is now. */
const Link = component('Link', { leader: entity(), leaderX: 0, leaderY: 0 });

export function spawnTrail(world: World): void {
  let leader = world.single(Ball);
  for (let slice = LINKS - 1; slice >= 0; slice--) {
    leader = world.spawn(
      Link({ leader }),
      Transform({ z: -2 }),
      Sprite({
        image: assets.trail,
        regionX: slice * SLICE,
        regionWidth: SLICE,
        height: BALL_RADIUS * 2.6,
        anchorX: 0,
        blend: 'additive',
      }),
      Visibility({ visible: false }),
    );
  }
}

export function dragTrail(world: World): void {
  if (world.dt === 0) return;
  const ball = world.single(Ball);
  const tint = COLORS[world.get(ball, Ball).owner];
  for (const link of world.query(Link)) {
    const { leader, leaderX, leaderY } = world.get(link, Link);
    const { x, y } = world.get(leader!, Transform);
    const length = world.has(ball, Serving) ? 0 : math.hypot(x - leaderX, y - leaderY);
    if (length)
      world.set(link, Transform, { x: leaderX, y: leaderY, angle: math.atan2(y - leaderY, x - leaderX) });
    else world.teleport(link, { x, y });
    world.set(link, Link, { leaderX: x, leaderY: y });
    world.set(link, Sprite, { width: length, tint });
    world.set(link, Visibility, { visible: length > 0 });
  }
}
