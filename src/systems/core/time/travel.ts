import { checkOptions, describe, usageError } from '../../../errors';
import { TravelRequest, pointerControl } from '../../../frame/travel';
import type { InputState } from '../input/state';
import type { World } from '../world';

export { TravelRequest };

/** Which ticks `review` shows, and how. */
export interface ReviewOptions<Action extends string = string> {
  /** The tick to begin at. */
  readonly from: number;
  /** The tick to end at; this one by default. */
  readonly to?: number;
  /** 1 by default; 0.25 is slow motion. */
  readonly speed?: number;
  /** An action with which the player can cut it short. */
  readonly skip?: Action;
}

/** How far `rewind` goes back. */
export type RewindOptions<Action extends string = string> =
  /** Jumps back by this many seconds of ticks. */
  | { readonly seconds: number }
  /** Runs backwards for as long as this action's controls are held, by default as fast as forwards. */
  | { readonly while: Action; readonly speed?: number };

/** Has the page show a past stretch of the run again. The game then goes on as if nothing had happened. */
export function review<Action extends string>(
  world: World<Action>,
  options: ReviewOptions<NoInfer<Action>>,
): void {
  checkOptions('review', options, ['from', 'to', 'speed', 'skip']);
  const { from, to = world.shared.tick, speed = 1, skip } = options;
  if (!(Number.isInteger(from) && Number.isInteger(to) && from <= to && to <= world.shared.tick)) {
    throw usageError(
      `review() got the ticks ${describe(from)} to ${describe(to)}. Give whole numbers, in order, up to world.tick.`,
    );
  }
  const skipControls = skip === undefined ? [] : controlsOf(world, skip);
  world.send(TravelRequest, { type: 'review', from, to, speed: aboveZero('speed', speed), skipControls });
}

/** Has the page take the game back in time, and play on from there. What happened since is undone. */
export function rewind<Action extends string>(
  world: World<Action>,
  options: RewindOptions<NoInfer<Action>>,
): void {
  checkOptions('rewind', options, 'while' in options ? ['while', 'speed'] : ['seconds']);
  if ('while' in options) {
    const speed = aboveZero('speed', options.speed ?? 1);
    return world.send(TravelRequest, { type: 'rewind', controls: controlsOf(world, options.while), speed });
  }
  const ticks = Math.ceil(aboveZero('seconds', options.seconds) * world.tickRate);
  world.send(TravelRequest, { type: 'seek', tick: world.shared.tick - ticks });
}

/** The controls of both directions of a binding. */
export function controlsOf({ input }: World, action: string): string[] {
  const binding = input.binding(action);
  // The page knows nothing of on-screen buttons, so it watches the finger or the mouse that holds one.
  return [...binding.positive, ...binding.negative, ...holdersOf(input.state, action).map(pointerControl)];
}

function holdersOf({ driven, drivers, pointers }: InputState, action: string): number[] {
  if (!driven.has(action)) return [];
  // A control of the game's own may not say which pointer holds it. The latest to come down is the likely one.
  const held = pointers.filter(({ isDown, consumed }) => isDown || consumed);
  return drivers.get(action) ?? held.slice(-1).map(({ id }) => id);
}

export function aboveZero(option: string, value: number): number {
  if (Number.isFinite(value) && value > 0) return value;
  throw usageError(`\`${option}\` is ${describe(value)}. Give a number above 0.`);
}
