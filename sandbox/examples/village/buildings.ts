import { type Color, LoopingSound, Transform, component, f32, math, tag } from 'tandem-engine';
import { Passable, PlacedSound } from 'tandem-engine/3d';
import { type Look, Site } from './kit';

export const Sails = tag('Sails');
/** A drop of the fountain, on its arc in one direction. */
export const Drop = component('Drop', { heading: f32(), phase: f32() }, { with: [Passable] });

export const TIMBER: Look = { material: 'wood', color: '#6b4a32' };
export const SANDSTONE: Look = { material: 'plaster', color: '#c4b9a5' };
const GLASS: Look = { material: 'gloss', color: '#34495c' };

/** Two slopes over a gable, with the ridge along x. */
function roof(site: Site, eaves: number, width: number, depth: number, wall: Look, color: Color): void {
  const rise = depth * 0.45;
  const pitch = math.atan2(rise, depth / 2);
  const length = math.hypot(rise, depth / 2) + 0.5;
  site.add([0, eaves + rise / 2, 0], [width, rise, depth], { ...wall, shape: 'wedge' });
  for (const side of [0, Math.PI]) {
    new Site(site.world, [0, eaves + rise + 0.08, 0], side, site).add(
      [0, (-math.sin(pitch) * length) / 2, (math.cos(pitch) * length) / 2],
      [width + 0.8, 0.14, length],
      { material: 'tiles', color, turn: { pitch } },
    );
  }
  site.add([0, eaves + rise + 0.1, 0], [width + 0.9, 0.18, 0.24], TIMBER);
}

/** On a wall that faces the site's z. */
function addWindow(wall: Site, x: number, y: number, shutters: Color): void {
  wall.add([x, y, 0], [0.8, 1, 0.08], GLASS);
  wall.add([x, y, 0], [0.06, 1, 0.14], { color: '#f2ead8' });
  wall.add([x, y + 0.1, 0], [0.8, 0.06, 0.12], { color: '#f2ead8' });
  wall.add([x, y - 0.55, 0.04], [1.1, 0.1, 0.26], TIMBER);
  for (const side of [-0.58, 0.58])
    wall.add([x + side, y, 0], [0.36, 1, 0.16], { material: 'wood', color: shutters });
}

export interface HouseStyle {
  readonly wall: Color;
  readonly roof: Color;
  readonly trim: Color;
  readonly floors: number;
}

/** Half-timbered, with its door towards the site's z. */
export function house(site: Site, style: HouseStyle): void {
  const [width, depth, storey] = [6.4, 5, 2.5];
  const eaves = 0.5 + style.floors * storey;
  const plaster: Look = { material: 'plaster', color: style.wall };
  site.add([0, 0.25, 0], [width + 0.24, 0.5, depth + 0.24], { material: 'footing' });
  site.add([0, eaves / 2, 0], [width, eaves, depth], plaster);
  roof(site, eaves, width, depth, plaster, style.roof);
  site.add([1.8, eaves + 1.6, -0.9], [0.7, 2.4, 0.7], SANDSTONE);
  for (let floor = 1; floor <= style.floors; floor++) {
    site.add([0, 0.4 + floor * storey, 0], [width + 0.12, 0.2, depth + 0.12], TIMBER);
  }
  for (let side = 0; side < 4; side++) {
    const yaw = (side * Math.PI) / 2;
    const [span, out] = side % 2 ? [depth, width / 2] : [width, depth / 2];
    const wall = new Site(site.world, [math.sin(yaw) * out, 0, math.cos(yaw) * out], yaw, site);
    wall.add([span / 2, eaves / 2, 0], [0.2, eaves, 0.2], TIMBER);
    for (let floor = 0; floor < style.floors; floor++) {
      for (const x of side % 2 ? [0] : [-1.95, 1.95]) addWindow(wall, x, 1.8 + floor * storey, style.trim);
    }
    if (side) continue;
    for (const x of [-0.7, 0.7]) wall.add([x, eaves / 2, 0], [0.18, eaves, 0.16], TIMBER);
    wall.add([0, 1.3, 0.04], [1.1, 2.2, 0.24], { material: 'wood', color: style.trim });
    wall.add([0.38, 1.25, 0.18], [0.09, 0.09, 0.09], { shape: 'bush', material: 'gloss', color: 'gold' });
    wall.add([0, 0.1, 0.4], [1.6, 0.2, 0.8], SANDSTONE);
  }
}

export function tower(site: Site): void {
  site.add([0, 4.5, 0], [4, 9, 4], { material: 'masonry' });
  site.add([0, 1.2, 2], [1.4, 2.4, 0.16], TIMBER);
  site.add([0, 9.1, 0], [4.4, 0.24, 4.4], SANDSTONE);
  for (const x of [-1.6, 1.6]) for (const z of [-1.6, 1.6]) site.add([x, 10.2, z], [0.6, 2, 0.6], SANDSTONE);
  site.add([0, 10.5, 0], [1.2, 1.6, 1.2], { shape: 'spire', material: 'gloss', color: '#c9972e' });
  roof(site, 11.2, 4, 4, SANDSTONE, '#66788c');
  site.add([0, 7, 2], [1.7, 0.14, 1.7], {
    shape: 'cylinder',
    color: '#f6efdc',
    turn: { pitch: Math.PI / 2 },
  });
  site.add([0, 7.3, 2.1], [0.08, 0.7, 0.04], { color: '#222' });
  site.add([-0.2, 6.9, 2.1], [0.08, 0.5, 0.04], { color: '#222', turn: { roll: 2 } });
}

export function windmill(site: Site): void {
  site.add([0, 3, 0], [4, 8, 4], { shape: 'cylinder', material: 'plaster', color: '#f5ecda' });
  site.add([0, 8.2, 0], [4.8, 2.4, 4.8], { shape: 'spire', material: 'tiles', color: '#a8553c' });
  site.add([0, 0.9, 1.9], [1, 2.2, 0.3], TIMBER);
  const hub = new Site(site.world, [0, 6.6, 2.7], 0, site);
  site.world.add(hub.root, Sails);
  hub.add([0, 0, -0.4], [0.4, 0.4, 1.2], TIMBER);
  for (let arm = 0; arm < 4; arm++) {
    const sail = new Site(site.world, [0, 0, 0], 0, hub);
    site.world.set(sail.root, Transform, { angle: (arm * Math.PI) / 2 });
    sail.add([0, 2.2, 0], [0.14, 4.4, 0.14], TIMBER);
    sail.add([0.55, 2.7, 0], [1, 3.2, 0.04], { color: '#fbf6e9' });
  }
}

export function fountain(site: Site): void {
  const { world } = site;
  const water: Look = { shape: 'cylinder', material: 'gloss', color: '#4f9cc0' };
  for (let side = 0; side < 8; side++) {
    const rim = new Site(world, [0, 0, 0], (side * math.TAU) / 8, site);
    rim.add([0, 0.28, 1.8], [1.62, 0.56, 0.3], SANDSTONE);
  }
  site.add([0, 0.2, 0], [3.6, 0.4, 3.6], water);
  site.add([0, 0.75, 0], [0.4, 1.5, 0.4], { ...SANDSTONE, shape: 'post' });
  site.add([0, 1.35, 0], [1.3, -0.4, 1.3], { ...SANDSTONE, shape: 'spire' });
  const spout = site.add([0, 1.55, 0], [1.1, 0.02, 1.1], water);
  world.add(spout, LoopingSound({ sound: 'waterSound' }), PlacedSound({ near: 2.5, far: 28 }));
  for (let i = 0; i < 60; i++) {
    const drop = site.add([0, 1, 0], [0.05, 0.07, 0.05], {
      shape: 'bush',
      color: '#d9f1ff',
      castsShadow: false,
    });
    world.add(drop, Drop({ heading: i * 2.4, phase: i / 60 }));
  }
}
