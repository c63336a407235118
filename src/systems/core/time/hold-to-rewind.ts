import { data } from '../../../ecs/fields';
import { resource } from '../../../ecs/resource';
import { checkOptions } from '../../../errors';
import { type TickRange, TravelRequest } from '../../../frame/travel';
import type { World } from '../world';
import { aboveZero, controlsOf } from './travel';

const Rewindable = resource('tandem:Rewindable', { spans: data<TickRange[]>([]) });

/**
 * Makes a system that runs the game backwards while an action is held. It goes only through the ticks in which it
 * ran and game time passed, so never into a pause or another scene.
 */
export function holdToRewind<Action extends string>(
  action: Action,
  options: { readonly speed?: number } = {},
): (world: World<Action>) => void {
  checkOptions('holdToRewind', options, ['speed']);
  const speed = aboveZero('speed', options.speed ?? 1);
  return function holdToRewind(world) {
    const { spans } = world.resource(Rewindable);
    const { tick } = world.shared;
    world.shared.expectsRewind = true;
    // A local part does not go back with the game, so it has to forget the future itself.
    while (spans.length && spans.at(-1)![1] >= tick) {
      if (spans.at(-1)![0] < tick) spans.at(-1)![1] = tick - 1;
      else spans.pop();
    }
    if (world.dt > 0) {
      const latest = spans.at(-1);
      if (latest?.[1] === tick - 1) latest[1] = tick;
      else spans.push([tick, tick]);
    }
    if (world.input.justPressed(action) && spans.length)
      world.send(TravelRequest, { type: 'rewind', controls: controlsOf(world, action), speed, spans });
  };
}

/** Keeps `holdToRewind` from going back before this tick. */
export function forgetPast(world: World): void {
  world.resource(Rewindable).spans = [];
}
