import { simulate } from 'tandem-engine/testing';
import game from './game';

export const sim = await simulate(game);
export const { world } = sim;
