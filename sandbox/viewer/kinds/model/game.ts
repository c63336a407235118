import { type Entity, type World, childOf, defineGame, math, or } from 'tandem-engine';
import {
  Animator,
  DirectionalLight,
  Environment,
  Model,
  ModelLook,
  type ModelData,
  Orientation,
  PointLight,
  SpotLight,
  ToneMapping,
  type Vec3,
  cameraControls,
  euler,
  model,
  modelBounds,
  playAnimation,
  setVariant,
  spawnModel,
  worldPosition,
} from 'tandem-engine/3d';
import { cameraFor, frontOf } from './framing';

const POSES_TO_FRAME = 8;

const shownData = (world: World): ModelData => world.assets.get<ModelData>('shown');

/** The first animation, or all of them if each moves something else, as when each object has its own. */
function openingAnimations({ animations }: ModelData): string[] {
  const names = [...animations.keys()];
  const moved = [...animations.values()].flatMap(({ tracks }) =>
    tracks.map(({ node, property }) => `${node} ${property}`),
  );
  return new Set(moved).size === moved.length ? names : names.slice(0, 1);
}

/** Starts the animation, and returns the corners of the boxes that the model fills in its course. */
function rehearse(world: World, shown: Entity): Vec3[] {
  const data = shownData(world);
  const clips = openingAnimations(data);
  const duration = Math.max(0, ...clips.map((name) => data.animations.get(name)!.duration));
  const corners: Vec3[] = [];
  for (let pose = duration ? POSES_TO_FRAME - 1 : 0; pose >= 0; pose--) {
    if (clips.length) playAnimation(world, shown, clips, { time: (duration * pose) / POSES_TO_FRAME });
    const { min, max } = modelBounds(world, shown);
    corners.push(min, max);
  }
  return corners;
}

/** A model's own lights may be as bright as the sun, so the exposure follows the strongest. */
function exposeForOwnLights(world: World, [min, max]: readonly Vec3[]): void {
  const strengths = world.query(DirectionalLight).map((e) => world.get(e, DirectionalLight).intensity);
  const radius = math.hypot(max[0] - min[0], max[1] - min[1], max[2] - min[2]) / 2;
  for (const e of world.query(or(PointLight, SpotLight))) {
    const offset = worldPosition(world, e).map((place, axis) => place - (min[axis] + max[axis]) / 2) as Vec3;
    const distance = Math.max(math.hypot(...offset), radius / 4) || 1;
    const { intensity } = world.has(e, PointLight) ? world.get(e, PointLight) : world.get(e, SpotLight);
    strengths.push(intensity / (distance * distance));
  }
  const strongest = Math.max(1, ...strengths);
  world.spawn(
    ToneMapping({ exposure: 1 / strongest }),
    Environment({ intensity: 0.2 * strongest, showSky: false }),
  );
}

function playNextAnimation(world: World): void {
  const names = [...shownData(world).animations.keys()];
  if (!world.input.justPressed('next') || names.length < 2) return;
  const shown = world.single(Model);
  const playing = names.indexOf(world.get(shown, Animator).clips.at(-1)!);
  playAnimation(world, shown, names[(playing + 1) % names.length], { fade: 0.3 });
}

function variantShown(world: World): string {
  return world.query(ModelLook).map((e) => world.get(e, ModelLook).variant)[0] ?? '';
}

function showNextVariant(world: World): void {
  const { variants } = shownData(world);
  if (!world.input.justPressed('variant')) return;
  setVariant(world, world.single(Model), variants[variants.indexOf(variantShown(world)) + 1] ?? null);
}

function describeModel(world: World): string[] {
  const { animations, parts, variants, warnings } = shownData(world);
  const clips = world.query(Animator).flatMap((e) => world.get(e, Animator).clips);
  const playing = clips.length > 1 ? `${clips.length} animations` : `animation ${clips[0]}`;
  return [
    ...(clips.length ? [`Playing ${playing}${animations.size > 1 ? ' (Space for the next)' : ''}`] : []),
    ...(variants.length ? [`Variant: ${variantShown(world) || 'none'} (V for the next)`] : []),
    ...(parts.length ? [] : ['Its scene has no meshes.']),
    ...warnings,
  ];
}

export default defineGame({
  params: { name: '', url: '', siblings: {} as Record<string, string> },
  // A model's limits on nodes and meshes, together.
  capacity: 300_100,
  plugins: [cameraControls()],
  actions: { next: ['Space'], variant: ['KeyV'] },
  assets: ({ name, url, siblings }) => ({
    // OBJ files often travel without their materials, and are still worth a look.
    shown: model(url, { files: siblings, allowMissing: /\.obj$/i.test(name) }),
  }),
  setup(world) {
    const shown = spawnModel(world, 'shown');
    const corners = rehearse(world, shown);
    const { width, height } = world.input.viewport;
    const camera = world.spawn(
      ...cameraFor(corners, frontOf(world, shown, shownData(world)), width / height || 1),
    );
    if (world.query(or(DirectionalLight, PointLight, SpotLight)).length)
      return exposeForOwnLights(world, corners);
    world.spawn(Environment({ intensity: 0.7, sky: '#dfe5ee', horizon: '#cfd0d2', showSky: false }));
    world.spawn(
      childOf(camera),
      DirectionalLight({ intensity: 0.6 }),
      Orientation(euler({ yaw: -0.5, pitch: -0.5 })),
    );
  },
  systems: [playNextAnimation, showNextVariant],
  view: describeModel,
});
