import {
  Camera,
  type Entity,
  Text,
  Layer,
  Transform,
  Visibility,
  type World,
  childOf,
  component,
  defineGame,
  every,
  bool,
  math,
  tag,
} from 'tandem-engine';
import {
  Billboard,
  DirectionalLight,
  DynamicGeometry,
  Environment,
  Mesh,
  Orientation,
  type Vec3,
  capsule,
  euler,
  lookAt,
  pickMesh,
  unlit,
  vec3,
  worldPosition,
  worldToScreen,
} from 'tandem-engine/3d';
import {
  Chase3D,
  ChaseTarget,
  NavAgent,
  NavMesh,
  PathObstacle3D,
  WalkTo3D,
  navMeshGeometry,
  navigation,
} from 'tandem-engine/navigation';
import { Emitter3D, burst, particles } from 'tandem-engine/particles';
import { Bar, ui } from 'tandem-engine/ui';

const Gate = component('Gate', { open: bool(true) });
const Sparks = tag('Sparks');
const Overlay = tag('Overlay');
const Marker = tag('Marker');

const assets = {
  body: capsule({ radius: 0.3, height: 1.4 }),
  overlay: unlit({ color: 'deepskyblue', opacity: 0.35 }),
};

function spawnLevel(world: World): void {
  const level = childOf(world.spawn(NavMesh));
  const block = (color: string, [x, y, z]: Vec3, [scaleX, scaleY, scaleZ]: Vec3, angle = 0): Entity =>
    world.spawn(level, Mesh({ color }), Transform({ x, y, z, scaleX, scaleY, scaleZ, angle }));
  block('#4d5b52', [0, -0.25, 0], [18, 0.5, 12]);
  block('#8d8577', [-1, 0.75, -2.5], [0.5, 1.5, 7]);
  block('#8d8577', [-1, 0.75, 4.75], [0.5, 1.5, 2.5]);
  block('#8d8577', [-5, 0.5, 1], [1.5, 1, 1.5]);
  block('#8d8577', [7, 0.75, -4], [4, 1.5, 4]);
  block('#a39a8a', [3.05, 0.65, -4.5], [math.hypot(4, 1.5), 0.2, 3], math.atan2(1.5, 4));
  world.add(block('#b5651d', [-1, -0.8, 2.25], [0.2, 1.7, 2.5]), Gate, PathObstacle3D);
  const flame = { rate: 120, speed: 1.2, spread: 0.7, radius: 0.2, sizes: [0.5, 0.1], softness: 1 };
  const colors = ['#ffb347', '#ff4500', 'transparent'];
  world.spawn(
    Transform({ x: -5, y: 1.1, z: 1 }),
    Emitter3D({ ...flame, colors, blend: 'additive', prewarm: true }),
  );
}

function spawnFigure(world: World, color: string, x: number, z: number): Entity {
  const figure = world.spawn(Transform({ x, z }), NavAgent);
  world.spawn(childOf(figure), Mesh({ geometry: assets.body, color }), Transform({ y: 0.7 }));
  const visor = Transform({ y: 1.1, z: -0.22, scaleX: 0.4, scaleY: 0.12, scaleZ: 0.2 });
  world.spawn(childOf(figure), Mesh({ color: '#222' }), visor);
  return figure;
}

function command(world: World): void {
  const gate = world.single(Gate);
  if (world.input.justPressed('gate')) world.set(gate, Gate, { open: !world.get(gate, Gate).open });
  const hit = world.input.justPressed('walk') && pickMesh(world, { only: NavMesh });
  if (hit)
    world.add(world.single(ChaseTarget), WalkTo3D({ ...vec3.fields(hit.point), speed: 5, closest: true }));
}

function slideGate(world: World): void {
  const gate = world.single(Gate);
  const goal = world.get(gate, Gate).open ? -0.84 : 0.75;
  world.set(gate, Transform, { y: math.moveTowards(world.get(gate, Transform).y, goal, 3 * world.dt) });
}

/** Guards that have reached the hero strike sparks, and wear themselves out. */
function fight(world: World): void {
  const hero = worldPosition(world, world.single(ChaseTarget));
  for (const bar of world.query(Bar)) {
    const guard = world.parent(bar)!;
    if (world.get(guard, Chase3D).state !== 'arrived' || !world.random.chance(0.3)) continue;
    const between = vec3.lerp(hero, worldPosition(world, guard), 0.5);
    burst(world, world.single(Sparks), 60, vec3.add(between, [0, 1, 0]));
    world.set(bar, Bar, { value: (world.get(bar, Bar).value + 9) % 10 });
  }
}

function showOverlays(world: World): void {
  const overlay = world.single(Overlay);
  const visible = world.get(overlay, Visibility).visible !== world.input.justPressed('mesh');
  world.set(overlay, Visibility, { visible });
  if (visible) world.set(overlay, DynamicGeometry, { arrays: navMeshGeometry(world, world.single(NavMesh)) });

  const { screenX, screenY } = worldToScreen(
    world,
    vec3.add(worldPosition(world, world.single(ChaseTarget)), [0, 1.5, 0]),
  );
  world.set(world.single(Marker), Transform, { x: screenX, y: screenY + 12 });
}

export default defineGame({
  plugins: [navigation(), particles(), ui()],
  assets,
  actions: { walk: ['MouseLeft', 'Touch'], gate: ['KeyG'], mesh: ['KeyM'] },
  systems: [command, slideGate, { run: fight, when: every(0.1) }, { run: showOverlays, stage: 'late' }],
  setup(world) {
    lookAt(
      world,
      world.spawn(
        Camera({
          projection: 'perspective',
          width: 480,
          height: 300,
          fit: 'expand',
          fov: 0.7,
          clearColor: '#141a24',
        }),
        Transform({ x: 5, y: 12, z: 14 }),
      ),
      [0.5, -0.5, 0.5],
    );
    world.spawn(Environment({ showSky: false, intensity: 0.6 }));
    world.spawn(DirectionalLight({ shadows: true }), Orientation(euler({ yaw: -0.7, pitch: -0.9 })));
    spawnLevel(world);

    world.add(spawnFigure(world, 'gold', 2.5, 2), ChaseTarget);
    for (let i = 0; i < 9; i++) {
      const guard = spawnFigure(
        world,
        'firebrick',
        i < 7 ? -2.5 - (i % 2) * 5 : i - 1,
        i < 7 ? 4 - i * 1.4 : -4,
      );
      world.add(guard, Chase3D({ closest: true }));
      const above = Transform({ y: 1.7, scaleX: 0.005, scaleY: 0.008 });
      world.spawn(childOf(guard), above, Billboard, Bar({ value: 9, max: 9, color: 'limegreen' }));
    }
    const sparks = {
      speed: 4,
      speedVariation: 0.6,
      gravityY: -9,
      lifetime: 0.6,
      sizes: [0.05],
      stretch: 0.04,
    };
    world.spawn(
      Sparks,
      Emitter3D({ ...sparks, colors: ['white', 'orange', 'transparent'], blend: 'additive' }),
    );
    world.spawn(Overlay, DynamicGeometry, Mesh({ material: assets.overlay }), Visibility({ visible: false }));
    world.spawn(Marker, Text({ text: 'You', size: 14, color: 'gold' }), Layer({ name: 'ui' }));
  },
});
