import { Camera, Transform } from 'tandem-engine';
import { Environment, Mesh, Orientation, ToneMapping, euler, meshes } from 'tandem-engine/3d';
import { meshRenderer } from 'tandem-engine/3d/page';
import { draw, launch } from './stage';

const spatial = { renderers: [meshRenderer], antialias: false };

export const draw3d = (setup, options) => draw(setup, { plugins: [meshes()], ...spatial, ...options });
export const launch3d = (game, options) =>
  launch({ plugins: [meshes()], ...game }, { ...spatial, ...options });

/** Takes away the default light and tone mapping, so that pixels follow the lighting equations alone. */
export function darkroom(world, camera = {}, transform = {}) {
  world.spawn(Environment({ intensity: 0, showSky: false }), ToneMapping({ curve: 'none' }));
  return world.spawn(Camera(camera), Transform(transform));
}

/** The parts of a square that faces the default camera. */
export const wall = (mesh = {}, transform = {}, size = 100) => [
  Mesh({ geometry: 'plane', ...mesh }),
  Transform({ scaleX: size, scaleZ: size, ...transform }),
  Orientation(euler({ pitch: Math.PI / 2 })),
];

export const toByte = (linear) =>
  255 * Math.min(1, linear <= 0.0031308 ? 12.92 * Math.max(linear, 0) : 1.055 * linear ** (1 / 2.4) - 0.055);
export const fromByte = (byte) =>
  byte <= 10.31 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4;
export const grey = (linear) => new Array(3).fill(toByte(linear));
