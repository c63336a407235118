import { simulate } from 'tandem-engine/testing';
import game from './menu';

export const sim = await simulate(game);
export const { world } = sim;
