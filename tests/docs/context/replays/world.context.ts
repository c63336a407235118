import { simulate } from 'tandem-engine/testing';
import game from './game';

export const sim = await simulate(game);
export const { world } = sim.step(10).press('KeyZ').step();
export const servedAt = 2;
export const died = true;
