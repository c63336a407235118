import { Transform } from 'tandem-engine';
import { DirectionalLight, Orientation, euler, phong, unlit } from 'tandem-engine/3d';
import { Shaded, meshShader, quadShader, uniform } from 'tandem-engine/effects';
import { describe, expect, it } from 'vitest';
import { expectColor } from '../../support/stage';
import { darkroom, fromByte, toByte, wall } from '../../support/stage-3d';
import { BLACK, failure, fragment, glsl, run } from './support';

const spatial = { spatial: true };

describe('mesh shaders', () => {
  it('colour unlit instances in one draw, with a colour uniform that reads back as it was written', async () => {
    const paint = meshShader(
      fragment('f.color.rgb = mix(tint.rgb, f.values.rgb, f.values.w) * f.normal.z;'),
      {
        uniforms: { tint: uniform.color('#804020') },
      },
    );
    const setup = (world) => {
      darkroom(world);
      world.spawn(...wall({ material: 'flat' }, { x: -20 }, 16), Shaded({ shader: paint }));
      world.spawn(...wall({ material: 'flat' }, {}, 16), Shaded({ shader: paint, x: 0.5, z: 1, w: 1 }));
      world.spawn(...wall({ material: 'flat' }, { x: 20 }, 16));
    };
    const { at, app } = await run({ assets: { paint, flat: unlit() }, setup }, spatial);
    expectColor(at(-20, 0), [128, 64, 32]);
    expectColor(at(0, 0), [188, 0, 255]);
    expectColor(at(20, 0), [255, 255, 255]);
    expect(app.stats.drawCalls).toBe(2);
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

  it('name the line of a mistake in the vertex stage, and refuse a quad shader', async () => {
    const game = (shader) => ({
      assets: { shader, flat: unlit() },
      setup: (world) => world.spawn(...wall({ material: 'flat' }), Transform(), Shaded({ shader })),
    });
    const broken = meshShader(glsl('void vertex(inout Vertex v) {\n  v.position = 1;\n}'));
    expect(await failure(game(broken), spatial)).toContain('test.glsl:2: ');
    expect(await failure(game(quadShader(fragment(''))), spatial)).toContain('Use a meshShader()');
  });
});
