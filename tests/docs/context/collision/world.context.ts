import { Collider, tag } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import game from './game';

export const sim = await simulate(game);
export const { world } = sim;
export const Ground = tag('Ground');
export const player = world.spawn(Collider({ radius: 8 }));
