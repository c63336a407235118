import { Line, Transform, Visibility, type World, component, entity, math } from 'tandem-engine';
import { BALL_RADIUS } from '../rules/court';
import { Ball, Serving } from '../rules/state';
import { COLORS } from '../theme';

const LINKS = 16;

/** The trail is a chain. Each link goes where its leader was a tick ago, and draws a line to its leader. */
const Link = component('Link', { leader: entity(), leaderX: 0, leaderY: 0 });

export function spawnTrail(world: World): void {
  let leader = world.single(Ball);
  for (let i = 0; i < LINKS; i++) {
    const strength = 1 - i / LINKS;
    leader = world.spawn(
      Link({ leader }),
      Transform({ z: -2 }),
      Line({ width: BALL_RADIUS * math.lerp(0.4, 1.8, strength), blend: 'additive' }),
      Visibility({ opacity: 0.75 * strength * strength }),
    );
  }
}

export function dragTrail(world: World): void {
  if (world.dt === 0) return;
  const ball = world.single(Ball);
  const color = COLORS[world.get(ball, Ball).owner];
  for (const link of world.query(Link)) {
    const { leader, leaderX, leaderY } = world.get(link, Link);
    const { x, y } = world.get(leader!, Transform);
    if (world.has(ball, Serving)) {
      world.teleport(link, { x, y });
      world.set(link, Line, { toX: 0, toY: 0 });
    } else {
      world.set(link, Transform, { x: leaderX, y: leaderY });
      world.set(link, Line, { toX: x - leaderX, toY: y - leaderY, color });
    }
    world.set(link, Link, { leaderX: x, leaderY: y });
  }
}
