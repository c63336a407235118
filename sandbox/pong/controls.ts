import type { LocalSystem } from 'tandem-engine';
import { pointableAt } from 'tandem-engine/pointing';
import type { PongView } from './actions';
import { Aim, DIRECTION, SIDES } from './rules/state';
import { screenOf } from './viewer';

/** Pointers are local, since they depend on the camera. The rules get a place to aim at, and a serve. */
export const steerByPointer: LocalSystem = { run: followPointers, after: 'operateUi' };

function followPointers(world: PongView): void {
  if (screenOf(world) !== 'playing') return;
  const { localPlayers } = world;
  for (const player of localPlayers) {
    // A lone player has every pointer, and two have those in their own half.
    const isTheirs = (x: number): boolean =>
      localPlayers.length === 1 || x * DIRECTION[SIDES[player.index]] > 0;
    for (const pointer of world.input.pointers) {
      const { x, y, kind, moved, isDown, justPressed, justReleased, consumed } = pointer;
      if (consumed || !isTheirs(x)) continue;
      // A mouse that is only nudged must not throw a paddle that two players' keys are steering, nor one that is on an icon.
      const hovers = moved && kind === 'mouse' && localPlayers.length === 1 && !pointableAt(world, pointer);
      if (isDown || justPressed || hovers) player.set(Aim, { y: Math.round(y), isSet: 1 });
      if (justReleased) for (const value of [1, 0]) player.input.drive('serve', value);
    }
  }
}
