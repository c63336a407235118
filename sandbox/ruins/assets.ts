import { image, sound } from 'tandem-engine';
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
  step: sound(new URL('./assets/step.wav', import.meta.url)),
  swing: sound(new URL('./assets/swing.wav', import.meta.url)),
  clang: sound(new URL('./assets/clang.wav', import.meta.url)),
  hurt: sound(new URL('./assets/hurt.wav', import.meta.url)),
  knock: sound(new URL('./assets/knock.wav', import.meta.url)),
  crumble: sound(new URL('./assets/crumble.wav', import.meta.url)),
  gate: sound(new URL('./assets/gate.wav', import.meta.url)),
  won: sound(new URL('./assets/won.wav', import.meta.url)),
  lost: sound(new URL('./assets/lost.wav', import.meta.url)),
};
