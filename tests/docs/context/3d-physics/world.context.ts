import { defineGame } from 'tandem-engine';
import { model } from 'tandem-engine/3d';
import { physics3D } from 'tandem-engine/3d/physics';
import { simulate } from 'tandem-engine/testing';

const nodes = ['Grass', 'Gate', 'Exit'].map((name) => ({ name }));
const file = JSON.stringify({ asset: { version: '2.0' }, scenes: [{ nodes: [0, 1, 2] }], nodes });
const empty = () => model(new TextEncoder().encode(file));
export const sim = await simulate(
  defineGame({ plugins: [physics3D()], assets: { level: empty(), barrel: empty() } }),
);
export const { world } = sim;
