// What builds on what, by folder of src/systems. A feature's folder in src/render has the same name.

/** A row may name only rows above it, so there is no cycle. A feature without a row builds on no other. */
const BUILDS_ON = {
  // What two features share.
  agents: [],
  physics: [],
  surfaces: [],

  '2d/quads': [],
  '2d/sheets': [],
  '2d/collision': ['physics'],
  '2d/physics': ['2d/collision'],
  '2d/tilemaps': ['2d/physics', '2d/sheets'],
  '2d/lights': ['2d/tilemaps', 'surfaces'],
  '2d/paths': ['2d/tilemaps', 'agents'],

  '3d/space': [],
  '3d/look': [],
  '3d/sound': ['3d/space'],
  '3d/lights': ['3d/space', '3d/look'],
  '3d/meshes': ['3d/lights'],
  '3d/models': ['3d/meshes'],
  '3d/queries': ['3d/meshes'],
  '3d/cameras': ['3d/queries'],
  '3d/physics': ['3d/queries', 'physics'],
  '3d/navigation': ['3d/physics', 'agents'],

  effects: ['surfaces'],
  scenes: ['2d/quads'],
  text: ['2d/sheets'],
  language: ['text'],
  pointing: ['2d/quads', 'text'],
  ui: ['pointing'],

  // Two folders of src itself. A test clicks an entity where pointing would find it, and the inspector shows colliders and meshes.
  testing: ['pointing'],
  devtools: ['2d/collision', '3d/meshes'],
};

/** By feature, all that it builds on, directly or not. */
const below = new Map();
for (const [feature, bases] of Object.entries(BUILDS_ON)) {
  const early = bases.find((base) => !below.has(base));
  if (early) throw new Error(`${feature} builds on ${early}, which has no row above it in feature-table.js.`);
  below.set(feature, new Set(bases.flatMap((base) => [base, ...below.get(base)])));
}

/** The feature of a path within src, if it is in one. */
export function featureOf(path) {
  const [room, folder, inner] = path.split('/');
  if (room === 'testing' || room === 'devtools') return room;
  if (!['systems', 'render'].includes(room) || folder === 'core') return undefined;
  // The 3D features share one renderer.
  return folder === '2d' || (folder === '3d' && room === 'systems') ? `${folder}/${inner}` : folder;
}

export const buildsOn = (feature, other) => feature === other || !!below.get(feature)?.has(other);
