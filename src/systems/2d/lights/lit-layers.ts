import type { Entity } from '../../../ecs/entity';
import { lerp } from '../../../math/scalar';
import type { RenderScene } from '../../core/extraction/scene';
import { Darkness, Light } from './components';

/** Layers that follow each other, and are lit alike. */
export interface LitRun {
  last: number;
  readonly ambient: readonly number[];
  readonly lights: readonly Entity[];
}

const FULL_LIGHT = [1, 1, 1];

const areSame = (a: readonly number[], b: readonly number[]): boolean =>
  a.length === b.length && a.every((value, i) => value === b[i]);

/** For each layer that a camera shows and that light changes, its run. */
export function findRuns(
  scene: RenderScene,
  shown: readonly boolean[],
  inView: readonly Entity[],
): (LitRun | undefined)[] {
  const { world, graph } = scene;
  const { spawnOrder } = world.entities;
  const darkness = world.columns(Darkness);
  const reached = world.columns(Light).layers;
  const latestFirst = world
    .query(Darkness)
    .filter((e) => graph.opacity[e])
    .sort((a, b) => spawnOrder[b] - spawnOrder[a]);
  const ambientOf = (e: Entity): number[] =>
    [0, 8, 16].map((shift) => lerp(1, ((darkness.ambient[e] >>> shift) & 255) / 255, graph.opacity[e]));

  let run: LitRun | undefined;
  return world.layers.map(({ name, space }, layer) => {
    if (!shown[layer]) return undefined;
    const dark = latestFirst.find((e) => darkness.layers[e]?.includes(name) ?? true);
    // Without any darkness, lights brighten all of the world.
    if (space !== 'world' || (!dark && latestFirst.length)) return (run = undefined);
    const ambient = dark ? ambientOf(dark) : FULL_LIGHT;
    const lights = inView.filter((e) => reached[e]?.includes(name) ?? true);
    if (!lights.length && areSame(ambient, FULL_LIGHT)) return (run = undefined);
    if (run && areSame(run.ambient, ambient) && areSame(run.lights, lights)) run.last = layer;
    else run = { last: layer, ambient, lights };
    return run;
  });
}
