import { defineGame, image } from 'tandem-engine';
import { sheets } from 'tandem-engine/sheets';
import { simulate } from 'tandem-engine/testing';

export const sim = await simulate(
  defineGame({ plugins: [sheets()], assets: { panel: image('panel.png'), hills: image('hills.png') } }),
);
export const { world } = sim;
