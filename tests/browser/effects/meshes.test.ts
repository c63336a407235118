import { Rectangle, Transform, childOf } from 'tandem-engine';
import {
  AreaLight,
  DirectionalLight,
  Fog,
  Mesh,
  Orientation,
  euler,
  pbr,
  phong,
  unlit,
} from 'tandem-engine/3d';
import { Shaded, meshShader, quadShader, uniform } from 'tandem-engine/effects';
import { describe, expect, it } from 'vitest';
import { expectColor, look, solid } from '../../support/stage';
import { darkroom, fromByte, toByte, wall } from '../../support/stage-3d';
import { BLACK, failure, fragment, glsl, run } from './support';

const spatial = { spatial: true };

describe('mesh shaders', () => {
  it('colour unlit instances in one draw, descendants too, with a colour that reads back as it was written', async () => {
    const paint = meshShader(
      fragment('f.color.rgb = mix(tint.rgb, f.values.rgb, f.values.w) * f.normal.z;'),
      {
        uniforms: { tint: uniform.color('#804020') },
      },
    );
    const setup = (world) => {
      darkroom(world);
      world.spawn(...wall({ material: 'flat' }, { x: -20 }, 16), Shaded({ shader: paint }));
      const root = world.spawn(Shaded({ shader: paint, x: 0.5, z: 1, w: 1 }));
      world.spawn(childOf(world.spawn(childOf(root))), ...wall({ material: 'flat' }, {}, 16));
      world.spawn(childOf(root), ...wall({ material: 'flat' }, { x: 20 }, 16), Shaded({ shader: null }));
      world.spawn(childOf(root), Rectangle({ width: 4, height: 4, color: 'lime' }), Transform({ y: 20 }));
    };
    const { at, app } = await run({ assets: { paint, flat: unlit() }, setup }, spatial);
    expectColor(at(-20, 0), [128, 64, 32]);
    expectColor(at(0, 0), [188, 0, 255]);
    expectColor(at(20, 0), [255, 255, 255]);
    expectColor(at(0, 20), [0, 255, 0]);
    expect(app.stats.drawCalls).toBe(3);
  });

  it('are lit by the equations, and their shadows follow what they move and discard', async () => {
    // The sheet's entity is far out of view. Its vertices come to x = -24…-8, with the upper half cut away.
    const moved = meshShader(
      glsl(`void vertex(inout Vertex v) { v.position.x -= v.values.x / length(v.model[0].xyz); }
        void fragment(inout Fragment f) {
          if (f.position.y > 0.0) discard;
          f.color.rgb = toLinear(vec3(0.5));
        }`),
      { reach: 8 },
    );
    const setup = (world) => {
      darkroom(world);
      world.spawn(DirectionalLight({ shadows: true }), Orientation(euler({ yaw: -Math.PI / 4 })));
      world.spawn(...wall({ material: 'matt' }));
      world.spawn(...wall({ material: 'matt' }, { x: 84, z: 24 }, 16), Shaded({ shader: moved, x: 100 }));
    };
    const { at } = await run({ assets: { moved, matt: phong({ specular: 'black' }) }, setup }, spatial);
    const lit = (albedo) => new Array(3).fill(toByte(albedo * Math.SQRT1_2));
    expectColor(at(-16, -4), lit(fromByte(127.5)));
    expectColor(at(-16, 4), lit(1));
    // Light at 45° carries the shadow 24 to the right.
    expectColor(at(8, -4), BLACK);
    expectColor(at(8, 4), lit(1));
    expectColor(at(22, -4), lit(1));
  });

  it('without a stated reach, cast shadows from wherever they move to', async () => {
    const away = meshShader(glsl('void vertex(inout Vertex v) { v.position += vec3(-14, 15, 0); }'));
    const setup = (world) => {
      darkroom(world);
      world.spawn(DirectionalLight({ shadows: true }), Orientation(euler({ yaw: -Math.PI / 4 })));
      world.spawn(...wall({ material: 'matt', castsShadow: false }, {}, 64));
      // It moves to x = -140 and z = 160, from where the light carries its shadow to x = 20.
      world.spawn(...wall({ material: 'matt' }, { z: 160 - 15 }, 10), Shaded({ shader: away }));
    };
    const { at } = await run({ assets: { away, matt: phong({ specular: 'black' }) }, setup }, spatial);
    expectColor(at(20, 0), BLACK);
    for (const x of [10, 30]) expectColor(at(x, 0), new Array(3).fill(toByte(Math.SQRT1_2)));
  });

  it('change nothing that they leave alone, on a material with every map and with six images of their own', async () => {
    const names = [...'uvwxyz'];
    const sum = names.map((name) => `texture(${name}, f.uv).rgb`).join(' + ');
    const uniforms = Object.fromEntries(names.map((name) => [name, uniform.image()]));
    const text = `void vertex(inout Vertex v) {} void fragment(inout Fragment f) { f.emissive += ${sum}; }`;
    const maps = ['color', 'normal', 'height', 'emissive', 'occlusion', 'metalRoughness'];
    const material = pbr({
      emissive: '#222',
      ...Object.fromEntries(maps.map((map) => [`${map}Map`, 'map'])),
    });
    const setup = (world) => {
      world.spawn(DirectionalLight({ shadows: true }), Fog({ near: -100, far: 400 }));
      world.spawn(AreaLight({ width: 20, height: 20 }), Transform({ z: 30 }));
      world.spawn(Mesh({ geometry: 'sphere', material }), Transform({ scaleX: 16, scaleY: 16, scaleZ: 16 }));
    };
    const assets = { material, map: solid([150, 140, 240]), idle: meshShader(glsl(text), { uniforms }) };
    const systems = [(world) => world.add(world.single(Mesh), Shaded({ shader: 'idle' }))];
    const { app, data, colors } = await run(
      { assets, setup, systems },
      { ...spatial, width: 16, height: 16 },
    );
    await app.step(1);
    expect(colors().length).toBeGreaterThan(50);
    expectColor([...look(app).data], [...data]);
  });

  it('name the line of a mistake before anything uses them, and refuse a quad shader', async () => {
    const game = (shader) => ({
      assets: { shader, flat: unlit() },
      setup: (world) => world.spawn(...wall({ material: 'flat' }), Transform(), Shaded({ shader })),
    });
    const broken = meshShader(glsl('void vertex(inout Vertex v) {\n  v.position = 1;\n}'));
    expect(await failure({ assets: { broken } }, spatial)).toContain('test.glsl:2: ');
    expect(await failure(game(quadShader(fragment(''))), spatial)).toContain('Use a meshShader()');
  });
});
