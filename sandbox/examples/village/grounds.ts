import { type World, math } from 'tandem-engine';
import { type Vec3, raycastMeshes } from 'tandem-engine/3d';
import { type HouseStyle, SANDSTONE, TIMBER, fountain, house, tower, windmill } from './buildings';
import { Site } from './kit';

export const TERRACE_HEIGHT = 1.8;

const STYLES: HouseStyle[] = [
  { wall: '#fbf0d8', roof: '#c9623f', trim: '#4f7f6a', floors: 2 },
  { wall: '#f2cf94', roof: '#9c5140', trim: '#5a7fa8', floors: 1 },
  { wall: '#f0c4b4', roof: '#77808f', trim: '#f0e6d0', floors: 2 },
  { wall: '#e3ead8', roof: '#d27a45', trim: '#a8483c', floors: 1 },
];
/** x, z and yaw. */
const HOUSES: Vec3[] = [
  [-11.5, -4, 1.4],
  [-11.5, 5, 1.9],
  [12, -2.5, -1.5],
  [10.5, 7, -2],
  [-6.5, 16, 1.57],
  [7, 18, -1.57],
];
const GROVES = [
  [-22, -10],
  [13, -27],
  [21, 8],
  [-20, 12],
  [3, -29],
  [-13, 27],
  [13, 30],
  [30, -8],
];

export function buildVillage(world: World): void {
  const land = new Site(world, [0, 0, 0]);
  land.add([0, 0, 0], [500, 1, 500], { shape: 'plane', material: 'meadow' });
  land.add([0, 0, 0], [20, 0.08, 20], { shape: 'cylinder', material: 'square' });
  land.add([0, 0, 22], [4, 0.04, 28], { material: 'lane' });
  land.add([-19, -5, -42], [44, 18, 44], { shape: 'sphere', material: 'turf' });
  for (let i = 0; i < 11; i++) {
    const [angle, height] = [(i * math.TAU) / 11, world.random.range(30, 60)];
    const place: Vec3 = [math.sin(angle) * 150, -height / 5, math.cos(angle) * 150];
    land.add(place, [130, height, 130], { shape: 'sphere', color: '#5f8a55', castsShadow: false });
  }
  for (const [x, z] of GROVES)
    for (let i = 0; i < 4; i++) plantTree(land, x + (i % 2) * 4.5, z + (i >> 1) * 4.5);

  terrace(new Site(world, [0, 0, -17]));
  fountain(new Site(world, [0, 0, 0]));
  windmill(new Site(world, [-19, 4, -42], 0.5));
  HOUSES.forEach(([x, z, yaw], i) => house(new Site(world, [x, 0, z], yaw), STYLES[i % STYLES.length]));
  for (const side of [-1, 1]) {
    fence(new Site(world, [side * 2.8, 0, 23]), 7);
    bench(new Site(world, [side * 5.2, 0, -3.6], side * -0.95));
    lantern(new Site(world, [side * 3.4, 0, side < 0 ? 6 : -7.4]));
  }
  land.add([6.6, 0.4, 2.2], [0.8, 0.8, 0.8], { material: 'wood', color: '#c09560', turn: { yaw: 0.3 } });
  land.add([7.6, 0.7, 1.7], [1, 1.4, 1], { material: 'wood', color: '#ad8252', turn: { yaw: -0.2 } });
}

/** Raised, with steps in the middle of its front and a ramp at its side. */
function terrace(site: Site): void {
  const [height, front] = [TERRACE_HEIGHT, 6];
  site.add([0, height / 2 - 0.02, 0], [18, height, 12], { material: 'rampart' });
  site.add([0, height, 0], [18, 1, 12], { shape: 'plane', material: 'terrace' });
  for (let step = 1; step <= 10; step++) {
    const top = (height * step) / 10;
    site.add([0, top - 0.025, front + (10.5 - step) * 0.32 + 0.02], [4.1, 0.05, 0.36], {
      ...SANDSTONE,
      color: '#d8cebb',
    });
    site.add([0, top / 2 - 0.025, front + (10.5 - step) * 0.32], [4, top - 0.05, 0.32], {
      ...SANDSTONE,
      color: '#a59a88',
    });
  }
  const slope = new Site(site.world, [9, 0, 2], Math.PI / 2, site);
  const run = 7;
  slope.add([0, height / 2 - 0.02, 0], [3, height, run * 2], { ...SANDSTONE, shape: 'wedge' });
  slope.add([0, height / 2, run / 2], [3, 1, math.hypot(run, height)], {
    shape: 'plane',
    material: 'ramp',
    turn: { pitch: math.atan2(height, run) },
  });
  for (const side of [-1, 1])
    site.add([side * 5.6, height + 0.28, front - 0.2], [6.8, 0.6, 0.4], { material: 'footing' });
  tower(new Site(site.world, [3.4, height, -1.5], 0, site));
  house(new Site(site.world, [-3.4, height, -2], 0, site), { ...STYLES[3], roof: '#66788c' });
}

function plantTree({ world, root }: Site, nearX: number, nearZ: number): void {
  const { random } = world;
  const origin: Vec3 = [nearX + random.range(-1.5, 1.5), 50, nearZ + random.range(-1.5, 1.5)];
  const site = new Site(
    world,
    raycastMeshes(world, { origin, direction: [0, -1, 0] }, { only: root })!.point,
  );
  const size = random.range(0.85, 1.35);
  const color = (): string => `hsl(${random.int(85, 125)} 40% ${random.int(32, 42)}%)`;
  site.add([0, 1.2, 0], [0.4, 3, 0.4], { ...TIMBER, shape: 'post' });
  const isFir = random.chance(0.45);
  for (let i = 0; i < 4; i++) {
    const width = (isFir ? 3.6 - i * 0.7 : random.range(2.2, 3)) * size;
    const spread = isFir || i === 3 ? 0 : 0.9 * size;
    const y = 3.2 + (isFir ? i * 1.1 : i === 3 ? 1.4 : 0.3) * size;
    const place: Vec3 = [math.sin(i * 2.1) * spread, y, math.cos(i * 2.1) * spread];
    site.add(place, [width, 2.2 * size, width], { shape: isFir ? 'spire' : 'bush', color: color() });
  }
}

function fence(site: Site, spans: number): void {
  for (let i = 0; i <= spans; i++) site.add([0, 0.55, i * 1.6], [0.13, 1.1, 0.13], TIMBER);
  for (const y of [0.45, 0.88]) site.add([0, y, spans * 0.8], [0.05, 0.12, spans * 1.6], TIMBER);
}

function bench(site: Site): void {
  site.add([0, 0.46, 0], [1.8, 0.07, 0.5], { material: 'wood', color: '#a87c4f' });
  site.add([0, 0.8, -0.25], [1.8, 0.24, 0.05], { material: 'wood', color: '#a87c4f' });
  for (const x of [-0.7, 0.7]) {
    site.add([x, 0.22, 0], [0.1, 0.44, 0.42], TIMBER);
    site.add([x, 0.45, -0.3], [0.08, 0.9, 0.06], TIMBER);
  }
}

function lantern(site: Site): void {
  site.add([0, 1.4, 0], [0.1, 2.8, 0.1], { shape: 'post', color: '#2f3338' });
  site.add([0, 2.95, 0], [0.28, 0.36, 0.28], { shape: 'post', color: '#ffe9a8' });
  site.add([0, 3.24, 0], [0.5, 0.24, 0.5], { shape: 'spire', color: '#2f3338' });
}
