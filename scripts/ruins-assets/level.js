// Two walled courts with a gate between them. The game learns what each node is from its custom property `role`.
import { createModel, prism, randomFrom } from './modelling.js';

const [SAND, PALE, MOSS, GRASS, WOOD, IRON] = [0xcdb088, 0xe4d3b0, 0x93a05a, 0x6f9448, 0xb57c42, 0x4a4350];
const COURSE = 0.6;
/** From one end to the other, as x and z, and the least and most courses of stone that are left. */
const WALLS = [
  [[-9.5, 10], [9.5, 10], 1, 2],
  [[-9.5, -28], [9.5, -28], 2, 5],
  [[-9.5, -28], [-9.5, 10], 2, 4],
  [[9.5, -28], [9.5, 10], 2, 4],
  [[-9, -10], [-2.7, -10], 3, 5],
  [[2.7, -10], [9, -10], 3, 5],
  [[-9, -2], [-4, -2], 2, 4],
];
/** x, z and height. */
const COLUMNS = [
  [-3, -6, 3.6],
  [-6, 4, 1.3],
  [7, 4, 3.4],
  [-5, -14, 4],
  [5, -14, 1.5],
  [-5, -19, 2],
  [5, -19, 4],
  [-5, -24, 4],
  [5, -24, 4],
];
const GUARDS = [
  [-6, -6],
  [0, -8],
  [-3, -17],
  [7, -22],
  [-7, -25],
];
/** x, z and how many lie beneath. */
const CRATES = [
  [4, -1.5, 0],
  [4.6, 1.5, 0],
  [5.6, 1.5, 0],
  [5.1, 1.5, 1],
  [-4, 1, 0],
  [-4, 1, 1],
  [3, -16, 0],
];

export function level() {
  const { material, primitive, node, write } = createModel();
  const random = randomFrom(7);
  const between = (low, high) => low + random() * (high - low);
  const [scenery, ground] = [[], []];
  const stone = (center, size, color, options) =>
    scenery.push(...prism(center, size, color, { shade: between(0.75, 1.05), ...options }));
  // What is drawn has thousands of triangles, so bodies, paths and the camera meet plain hidden boxes instead.
  const cube = node('Floor', {
    at: [0, -0.5, -9],
    parts: [primitive(prism([0, 0, 0], [1, 1, 1], SAND))],
    extras: { role: 'solid' },
  })
    .setScale([20, 1, 39])
    .getMesh();
  const solid = (at, size, role = 'solid') =>
    node('Solid', { at, extras: { role } }).setMesh(cube).setScale(size);
  const block = (at, size, color) => {
    solid(at, size);
    stone(at, size, color);
  };
  // Each is a node of its own, so that it can fade. `build` lays its stones round the origin.
  const pillar = (x, z, size, build) => {
    solid([x, size[1] / 2, z], size, 'core');
    const first = scenery.length;
    build();
    node('Pillar', {
      at: [x, 0, z],
      parts: [primitive(scenery.splice(first))],
      extras: { role: 'pillar', size },
    });
  };

  ground.push(prism([0, -0.53, -9], [160, 1, 160], GRASS)[0]);
  for (let x = -8.25; x < 9; x += 1.5)
    for (let z = -26.75; z < 10; z += 1.5) {
      if (random() < Math.abs(x) / 14) continue;
      const look = { shade: between(0.6, 0.9), yaw: between(-0.03, 0.03) };
      ground.push(prism([x, -0.5, z], [1.4, 1, 1.4], random() < 0.12 ? MOSS : SAND, look)[0]);
    }

  for (const [[x0, z0], [x1, z1], least, most] of WALLS) {
    const length = x1 - x0 + z1 - z0;
    const sized = (along, height) => (x0 === x1 ? [1, height, along] : [along, height, 1]);
    const at = (share, y) => [x0 + (x1 - x0) * share, y, z0 + (z1 - z0) * share];
    solid(at(0.5, (least * COURSE) / 2), sized(length, least * COURSE));
    node('Fence', { at: at(0.5, 5), extras: { role: 'fence', size: sized(length, 10) } });
    const count = Math.round(length / 1.6);
    for (let i = 0; i < count; i++) {
      const courses = Math.round(between(least, most));
      for (let row = 0; row < courses; row++) {
        const color = row === courses - 1 && random() < 0.35 ? MOSS : SAND;
        const place = at((i + 0.5 + (row % 2) * 0.2 - 0.1) / count, (row + 0.5) * COURSE);
        stone(place, sized(length / count - 0.04, COURSE), color, { top: 0.96, yaw: between(-0.03, 0.03) });
      }
    }
  }

  for (const [x, z, height] of COLUMNS)
    pillar(x, z, [1, height, 1], () => {
      stone([0, 0.15, 0], [1.2, 0.3, 1.2], SAND);
      stone([0, height / 2, 0], [0.9, height, 0.9], PALE, { sides: 8, top: 0.85 });
      if (height > 3) stone([0, height + 0.15, 0], [1.2, 0.3, 1.2], SAND, { bottom: 0.7 });
    });
  for (const x of [-2.1, 2.1]) pillar(x, -10, [1.2, 4, 1.5], () => stone([0, 2, 0], [1.2, 4, 1.5], PALE));
  block([0, 4.3, -10], [6, 0.6, 1.8], SAND);
  stone([0, 5.05, -10], [5, 0.9, 1.4], PALE, { top: 0.25 });
  node('Fence', { at: [0, 7.3, -10], extras: { role: 'fence', size: [6, 5.4, 1] } });
  for (let step = 0; step < 3; step++)
    block([0, 0.125 + step * 0.25, -23], [7 - step * 1.6, 0.25, 7 - step * 1.6], step % 2 ? SAND : PALE);

  for (let i = 0; i < 36; i++) {
    const [angle, far, height] = [(i / 36) * 2 * Math.PI, between(1, 1.5), between(4, 8)];
    const [x, z] = [Math.sin(angle) * 17 * far, Math.cos(angle) * 26 * far - 9];
    stone([x, 0.5, z], [0.4, 1, 0.4], 0x5a3a22);
    stone([x, 1 + height / 2, z], [2.4, height, 2.4], 0x3f7046, { sides: 5, top: 0, yaw: i });
  }
  node('Scenery', { parts: [primitive(scenery)], extras: { role: 'scenery' } });
  node('Ground', { parts: [primitive(ground)], extras: { role: 'scenery' } });

  const bars = [-1.25, -0.75, -0.25, 0.25, 0.75, 1.25].flatMap((x) =>
    prism([x, 2, 0], [0.14, 4, 0.14], IRON),
  );
  const rails = [0.6, 2, 3.4].flatMap((y) => prism([0, y, 0], [3, 0.2, 0.24], WOOD));
  node('Gate', { at: [0, 0, -10], parts: [primitive([...bars, ...rails])], extras: { role: 'gate' } });
  const disc = primitive(
    prism([0, 0, 0], [2.2, 0.04, 2.2], 0xffffff, { sides: 8 }),
    material('Plate', 0x2fc4d8, 0.5),
  );
  node('Plate', { at: [3.2, 0, -5.5], parts: [disc], extras: { role: 'plate' } });
  const gem = [1, -1].flatMap((up) =>
    prism([0, up * 0.25, 0], [0.55, 0.5, 0.55], 0xffffff, { sides: 5, [up > 0 ? 'top' : 'bottom']: 0 }),
  );
  node('Sunstone', {
    at: [0, 1.9, -23],
    parts: [primitive(gem, material('Sunstone', 0xffb020, 0.6))],
    extras: { role: 'sunstone' },
  });

  node('Start', { at: [-0.8, 0, 5] });
  for (const [x, z] of GUARDS) node('Guard', { at: [x, 0, z], extras: { role: 'guard' } });
  for (const [x, z, under] of CRATES)
    node('Crate', { at: [x, 0.45 + under * 0.9, z], extras: { role: 'crate' } });
  return write();
}

export function crate() {
  const { primitive, node, write } = createModel();
  const corners = [
    [-1, -1],
    [-1, 1],
    [1, -1],
    [1, 1],
  ];
  const edges = [0, 1, 2].flatMap((axis) =>
    corners.flatMap(([a, b]) => {
      // Each direction is a little thinner than the last, so that no two faces lie in one plane.
      const size = [0, 1, 2].map((i) => (i === axis ? 0.86 : 0.14 - axis * 0.004));
      return prism([0.38 * a, 0.38 * b].toSpliced(axis, 0, 0), size, 0x7a4e28);
    }),
  );
  node('Crate', { parts: [primitive([...prism([0, 0, 0], [0.82, 0.82, 0.82], WOOD), ...edges])] });
  return write();
}
