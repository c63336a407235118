import { Velocity } from 'tandem-engine';
import { physics } from 'tandem-engine/physics';
import { simulate } from 'tandem-engine/testing';
import { mapBodies } from 'tandem-engine/tiled/physics';
import game from './game';

export const sim = await simulate({ ...game, plugins: [...game.plugins!, physics(), mapBodies()] });
export const { world } = sim.step();
export const hero = world.single(Velocity);
