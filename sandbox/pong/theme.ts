import type { World } from 'tandem-engine';
import { COURT } from './rules/court';

export const COLORS = {
  left: '#33e0ff',
  right: '#ff4da8',
  accent: '#9d8cff',
  text: '#f2f5ff',
  dim: '#a3afdb',
  space: '#04050f',
};

/** On a tall screen the court stands on end, with the left player at the bottom. */
export function isUpright(world: World): boolean {
  const { width, height } = world.input.viewport;
  return height > width;
}

export function isPhone(world: World): boolean {
  const { width, height } = world.input.viewport;
  return Math.min(width, height) < 500;
}

/** The screen y of a line of text just below the court. */
export function footerY(world: World): number {
  return -(isUpright(world) ? COURT.width + 20 : COURT.height) / 2 - 32;
}
