import { type Entity, Transform, type World, math } from 'tandem-engine';
import { shake } from 'tandem-engine/motion';
import { Emitter } from 'tandem-engine/particles';
import { type Deed, Happened } from '../rules/state';
import { Cameras } from './camera';
import { glowing } from './lights';

/** Each deed also has a sound of its name. `jolt` is how far the camera shakes. */
const SHOWS: Partial<Record<Deed, { color: string; count: number; jolt?: number }>> = {
  dash: { color: '#b4bcd9', count: 6 },
  hit: { color: '#fff6e0', count: 6, jolt: 1 },
  slain: { color: '#c79bf2', count: 22, jolt: 2 },
  smash: { color: '#cf8f57', count: 14 },
  hurt: { color: '#ff5a4d', count: 14, jolt: 4 },
  heal: { color: '#ff8f9e', count: 14 },
  found: { color: '#ffe070', count: 24 },
  open: { color: '#b4bcd9', count: 30, jolt: 2 },
  roar: { color: '#4fe0cb', count: 50, jolt: 6 },
  kindle: { color: '#ffab40', count: 90, jolt: 3 },
};
/** Pixels from the camera at which a deed is no longer heard. */
const EARSHOT = 320;

export function showDeeds(world: World): void {
  const { main, second, isSplit } = world.resource(Cameras);
  for (const { deed, x, y } of world.events(Happened)) {
    const distanceTo = (camera: Entity): number =>
      math.hypot(x - world.get(camera, Transform).x, y - world.get(camera, Transform).y);
    const camera = isSplit && distanceTo(second!) < distanceTo(main!) ? second! : main!;
    const ear = world.get(camera, Transform);
    const volume = Math.min(2 - (2 * distanceTo(camera)) / EARSHOT, 1);
    if (volume <= 0) continue;
    world.playSound(deed, {
      volume,
      pan: math.clamp((x - ear.x) / EARSHOT, -1, 1),
      pitch: world.random.range(0.96, 1.04),
    });
    const { color, count, jolt } = SHOWS[deed] ?? {};
    if (jolt) shake(world, camera, { distance: jolt * volume, seconds: 0.1 + jolt * 0.05 });
    if (!color || !count) continue;
    world.spawn(
      glowing,
      Transform({ x, y: y + 3 }),
      Emitter({
        burst: count,
        speed: 50 + count,
        speedVariation: 0.7,
        drag: 4,
        lifetime: 0.3 + count / 80,
        sizes: [2.5, 1],
        round: false,
        colors: [color, color, `${color}00`],
        despawnWhenDone: true,
      }),
    );
  }
}
