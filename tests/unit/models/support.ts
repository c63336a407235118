import { PNG } from 'pngjs';
import { defineGame } from 'tandem-engine';
import { meshes, model, rigged, spawnModel } from 'tandem-engine/3d';
import { simulate } from 'tandem-engine/testing';
import { expect } from 'vitest';
import { utf8 } from '../../support/model-files';

export const png = new Uint8Array(PNG.sync.write(new PNG({ width: 2, height: 2 })));
const bytesOf = (file) => (typeof file === 'string' ? utf8(file) : file);

export function gameWith(file, options = {}, more = {}) {
  const assets = { thing: model(file, options) };
  return defineGame({
    capacity: 2000,
    plugins: [meshes()],
    assets,
    setup: (world) => spawnModel(world, assets.thing),
    ...more,
  });
}

/** Spawns a model, which becomes entity 1. */
export async function spawned(file, options, more) {
  const sim = await simulate(gameWith(file, options, more));
  return { sim, world: sim.world, root: 1, data: sim.world.assets.get('thing') };
}

/** Reads a model with these files beside it. `textures` lists what it uploads, by id from 1. */
export async function read(file, siblings = {}, options = {}) {
  const textures = [];
  const fetch = async (url, base) => {
    const path = decodeURIComponent(url).replace(/^\.\//, '');
    if (!base) return bytesOf(file);
    if (Object.hasOwn(siblings, path)) return bytesOf(siblings[path]);
    throw new Error(`it needs ${path}, which is not there.`);
  };
  const addTexture = async (request) => ({ id: textures.push(request) });
  return {
    ...(await model('thing', options).load({ name: 'thing', fetch, addTexture })),
    textures,
  };
}

/** Each corner's values of one attribute, in drawing order. */
export function corners(geometry, name = 'positions') {
  const size = (geometry[name].length / geometry.positions.length) * 3;
  return [...geometry.indices].map((vertex) => [
    ...geometry[name].subarray(vertex * size, (vertex + 1) * size),
  ]);
}

export function expectNear(actual, expected, digits = 4) {
  expect([...actual].flat()).toEqual(expected.flat().map((value) => expect.closeTo(value, digits)));
}

/** The same as `spawned`, for a model with a rig. */
export function spawnedRig(file, rig, more = {}) {
  const assets = { thing: rigged(model(file), rig) };
  return spawned(file, {}, { capacity: 200, assets, setup: (world) => spawnModel(world, 'thing'), ...more });
}
