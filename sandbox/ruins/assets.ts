import { image } from 'tandem-engine';
import { type RigOptions, model, rigged } from 'tandem-engine/3d';

const rig: RigOptions = {
  clips: { Idle: { sync: false }, Run: { events: { step: [0.15, 0.45] } } },
  layers: { arms: { mask: 'Chest' }, hurt: { additive: true } },
};

export const assets = {
  level: model(new URL('./assets/level.glb', import.meta.url)),
  crate: model(new URL('./assets/crate.glb', import.meta.url)),
  knight: rigged(model(new URL('./assets/knight.glb', import.meta.url)), rig),
  guard: rigged(model(new URL('./assets/guard.glb', import.meta.url)), rig),
  sky: image(new URL('./assets/sky.png', import.meta.url)),
};
