// What the rules keep. State lives in components and resources, never in variables, so that it can be rolled back.
import { component, event, i32, playerValue, resource, tag } from 'tandem-engine';

/** The same for everybody, whatever the size of their window. */
export const FIELD = { width: 480, height: 640 };
export const LIVES = 3;

export const Ship = component('Ship', { player: i32() });
export const Star = tag('Star');
export const Rock = tag('Rock');
export const Round = resource('Round', { stars: i32(), lives: i32(LIVES) });

/** Where a player's finger or mouse pulls their ship. */
export const Aim = playerValue('aim', { x: 0, isDown: 0 });
export const Exploded = event<{ x: number; y: number; isStar: boolean }>('Exploded');
