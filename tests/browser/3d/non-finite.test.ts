import { Camera, Circle, Transform, childOf } from 'tandem-engine';
import {
  AmbientLight,
  AreaLight,
  DirectionalLight,
  DynamicGeometry,
  Environment,
  Fog,
  Mesh,
  Orientation,
  PointLight,
  SpotLight,
  ToneMapping,
  euler,
  phong,
} from 'tandem-engine/3d';
import { beforeEach, expect, it, vi } from 'vitest';
import { expectColor, expectSamePixels, look } from '../../support/stage';
import { grey, launch3d, wall } from '../../support/stage-3d';

// Development builds name every such write.
beforeEach(() => vi.spyOn(console, 'warn').mockImplementation(() => {}).mockRestore);

const SIZE = { width: 40, height: 40 };
const assets = { matt: phong({ specular: 'black' }) };
const cube = (mesh, transform) => [
  Mesh({ material: 'matt', ...mesh }),
  Transform({ scaleX: 6, scaleY: 6, scaleZ: 6, ...transform }),
];

/** A wall with a cube's shadow at x = -8, and two translucent cubes and a circle whose order shows. */
function scenery(world) {
  world.spawn(Camera());
  world.spawn(Environment({ intensity: 0, showSky: false }), ToneMapping({ curve: 'none' }));
  world.spawn(AmbientLight({ intensity: 0.1 }));
  world.spawn(DirectionalLight({ shadows: true }), Orientation(euler({ yaw: Math.PI / 4 })));
  world.spawn(...wall({ material: 'matt' }, {}, 40));
  world.spawn(...cube({}, { z: 8 }));
  world.spawn(...cube({ color: '#f008' }, { y: 12, z: 20 }));
  world.spawn(Circle({ radius: 4, color: '#0f08' }), Transform({ x: 1, y: 12, z: 15 }));
  world.spawn(...cube({ color: '#00f8' }, { x: 2, y: 12, z: 10 }));
}

/** One entity for each number that a mesh or a light has, with that number spoilt. */
function spoilers(bad) {
  const lights = [DirectionalLight, PointLight, SpotLight, AreaLight];
  const lit = (light) => light(light === DirectionalLight || light === SpotLight ? { shadows: true } : {});
  const poses = [
    ...['x', 'y', 'z', 'angle', 'scaleX', 'scaleY', 'scaleZ'].map((field) => Transform({ [field]: bad })),
    Orientation({ x: bad }),
  ];
  const fieldsOf = (component, fields) => fields.split(' ').map((field) => [component({ [field]: bad })]);
  return [
    ...poses.flatMap((pose) => [
      [...cube(), pose],
      [...cube({ color: '#ff08' }), pose],
      ...lights.map((light) => [lit(light), Transform({ z: 5 }), pose]),
    ]),
    [...cube(), DynamicGeometry({ arrays: { positions: [0, 0, 1, 1, 0, 1, 0, bad, 1] } })],
    ...[
      ...[AmbientLight, ...lights, Environment].flatMap((component) => fieldsOf(component, 'intensity')),
      ...fieldsOf(PointLight, 'constant linear quadratic'),
      ...fieldsOf(SpotLight, 'innerAngle outerAngle'),
      ...fieldsOf(AreaLight, 'width height'),
      ...fieldsOf(Fog, 'near far'),
      ...fieldsOf(ToneMapping, 'exposure'),
    ].map((parts) => [...parts, Transform({ z: 5 })]),
  ];
}

it('a NaN or an infinity in a mesh or a light changes no pixel of the rest', async () => {
  const clean = look(await launch3d({ assets, setup: scenery }, SIZE));
  expectColor(clean.at(10, -10), grey(0.1 + Math.SQRT1_2));
  expectColor(clean.at(-8, 0), grey(0.1));
  const setup = (world) => {
    // First, so that they would be the ones to count where only one does, and would fill every list.
    for (const parts of [NaN, Infinity, -Infinity].flatMap(spoilers)) world.spawn(...parts);
    world.spawn(childOf(world.spawn(Transform({ angle: NaN }))), ...cube());
    scenery(world);
  };
  expectSamePixels(look(await launch3d({ assets, setup }, SIZE)), clean);
});

it('a mesh and a light are back in the tick that mends their poses, and an infinite range is no limit', async () => {
  let spoilt;
  const setup = (world) => {
    world.spawn(Environment({ intensity: 0, showSky: false }), ToneMapping({ curve: 'none' }));
    spoilt = [
      world.spawn(...wall({ material: 'matt' }, { x: NaN })),
      world.spawn(
        PointLight({ intensity: 0.5, quadratic: 0, range: Infinity }),
        Transform({ x: NaN, z: 500 }),
      ),
    ];
  };
  const mend = (world) => spoilt.forEach((e) => world.set(e, Transform, { x: 0 }));
  const app = await launch3d({ assets, setup, systems: [mend] }, SIZE);
  expect(look(app).colors()).toEqual(['0,0,0']);
  await app.step(1);
  expectColor(look(app).at(0, 0), grey(0.5));
});
