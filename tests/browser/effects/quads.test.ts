import { Circle, Polygon, Rectangle, Sprite, Text, Transform, defineGame } from 'tandem-engine';
import { Shaded, effects, quadShader, setUniforms, uniform } from 'tandem-engine/effects';
import { describe, expect, it } from 'vitest';
import { cycleContext, expectColor, expectSamePixels, launch, look, solid } from '../../support/stage';
import { BLACK, BLUE, GREEN, RED, WHITE, failure, fragment, glsl, quarters, run } from './support';

describe('quad shaders', () => {
  it('give each sprite, shape and glyph its own values in one draw, and keep their edges', async () => {
    const paint = quadShader(fragment('f.color = vec4(f.values.rgb, f.color.a * f.values.w);'));
    const shaded = (x, y, z, w = 1) => Shaded({ shader: paint, x, y, z, w });
    const setup = (world) => {
      world.spawn(Sprite({ image: 'white', width: 10 }), Transform({ x: -20, y: 20 }), shaded(1, 0, 0, 0.5));
      world.spawn(Circle({ radius: 8 }), Transform({ y: 20 }), shaded(0, 1, 0));
      const points = [
        [-8, -8],
        [8, -8],
        [0, 8],
      ];
      world.spawn(Polygon({ points }), Transform({ x: 20, y: 20 }), shaded(0, 0, 1));
      world.spawn(Text({ text: 'H', size: 40 }), Transform({ y: -12 }), shaded(1, 1, 0));
    };
    const { at, each, app } = await run({ assets: { paint, white: solid(WHITE) }, setup });
    expectColor(at(-20, 20), [128, 0, 0]);
    expectColor(at(0, 20), GREEN);
    expectColor(at(7, 27), BLACK);
    expectColor(at(20, 18), BLUE);
    expectColor(at(26, 26), BLACK);
    const letter = new Set();
    each((rgb, x, y) => y < 8 && rgb[0] > 250 && letter.add(rgb[2]));
    expect([...letter]).toEqual([0]);
    expect(app.stats.drawCalls).toBe(1);
  });

  it('keep their order among plain quads, read their own image, and move vertices in from outside', async () => {
    // Its names are also the renderer's own.
    const mirror = quadShader(
      glsl(`const float PI = 3.0;
        vec2 rotate(vec2 uv) { return vec2(1.0 - uv.x, uv.y); }
        void vertex(inout Vertex v) { v.position.x -= 500.0; v.custom.x = PI; }
        void fragment(inout Fragment f) {
          if (f.custom.x < 2.0 || fwidth(gl_FragCoord.x) < 0.5) discard;
          f.color = source(rotate(f.uv));
        }`),
    );
    const setup = (world) => {
      world.spawn(Rectangle({ width: 60, height: 60, color: 'gray' }));
      world.spawn(Sprite({ image: 'map', width: 40 }), Transform({ x: 500 }), Shaded({ shader: mirror }));
      world.spawn(Rectangle({ width: 4, height: 4, color: 'yellow' }));
    };
    const picture = await run({ assets: { mirror, map: quarters() }, setup });
    const { at, app } = picture;
    expect([at(-10, 10), at(10, 10), at(-10, -10), at(10, -10)]).toEqual([GREEN, RED, WHITE, BLUE]);
    expect(at(0, 0)).toEqual([255, 255, 0]);
    expect(at(25, 25)).toEqual([128, 128, 128]);
    await cycleContext(app);
    expectSamePixels(look(app), picture);
  });

  it('take uniforms of every type from systems, as state that a restore brings back', async () => {
    const uniforms = {
      uColor: uniform.color('#804020'),
      count: uniform.int(3),
      on: uniform.bool(true),
      turn: uniform.mat2([0, 1, -1, 0]),
      stops: uniform.array('vec2', 3, [0, 0, 0.2, 0.4]),
      map: uniform.image('red'),
    };
    const body = `vec3 parts[4] = vec3[](uColor.rgb, vec3(float(count) / 255.0, on, (turn * vec2(1, 0)).y),
      vec3(stops[1], f.time * 30.0), readImage(map, f.uv).rgb);
      f.color.rgb = parts[int(f.uv.x * 4.0)];`;
    const bands = quadShader(fragment(body), { uniforms });
    const { app } = await run({
      assets: { bands, red: solid(RED), blue: solid(BLUE) },
      setup: (world) => world.spawn(Rectangle({ width: 64, height: 64 }), Shaded({ shader: bands })),
      systems: [(world) => setUniforms(world, bands, { uColor: 'white', on: false, map: 'blue' })],
    });
    const seen = () => [-24, -8, 8, 24].flatMap((x) => look(app).at(x, 0));
    const first = [128, 64, 32, 3, 255, 255, 51, 102, 0, ...RED];
    expectColor(seen(), first);
    const snapshot = await app.snapshot();
    await app.step(1);
    expectColor(seen(), [...WHITE, 3, 0, 255, 51, 102, 128, ...BLUE]);
    await app.restore(snapshot);
    expectColor(seen(), first);
  });

  it('with six images and many sprite textures, use at most 16 samplers', async () => {
    const names = [...'uvwxyz'];
    const sum = names.map((name) => `texture(${name}, f.uv).b`).join(' + ');
    const uniforms = Object.fromEntries(names.map((name) => [name, uniform.image('dim')]));
    const add = quadShader(fragment(`f.color.b = ${sum};`), { uniforms });
    const images = Array.from({ length: 19 }, (_, i) => solid([i * 10, 0, 0], { wrap: 'repeat' }));
    const setup = (world) =>
      images.forEach((image, i) =>
        world.spawn(Sprite({ image, width: 2 }), Transform({ x: i * 2 - 24 }), Shaded({ shader: add })),
      );
    const { app, at } = await run({ assets: { ...images, add, dim: solid([0, 0, 10]) }, setup });
    images.forEach((_, i) => expectColor(at(i * 2 - 24, 0), [i * 10, 0, 60]));
    const gl = app.canvas.getContext('webgl2');
    // The last draw had the nine textures that did not fit in the first.
    const program = gl.getParameter(gl.CURRENT_PROGRAM);
    const active = Array.from({ length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) }, (_, i) =>
      gl.getActiveUniform(program, i),
    );
    expect(active.reduce((all, { type, size }) => all + (type === gl.SAMPLER_2D ? size : 0), 0)).toBe(16);
    expect(app.stats.drawCalls).toBe(2);
  });
});

describe('mistakes', () => {
  it("a compile error shows the user's file and line, whatever the file is called and however it is saved", async () => {
    const file = '$& */ "\n#error<b>.glsl';
    const text = '\ufeff// größe $&\r\n\r\nvoid fragment(inout Fragment f) {\r\n  f.color.r = speeed;\r\n}';
    const broken = quadShader({ file, text }, { uniforms: { speed: uniform.float() } });
    const message = await failure({ assets: { broken } });
    expect(message).toContain('The shader "broken" does not compile.');
    expect(message).toContain(`${file}:4: 'speeed' : undeclared identifier\n    f.color.r = speeed;`);
  });

  it('a reserved word as a uniform, and a wrong signature, are explained', async () => {
    const reserved = quadShader(fragment(''), { uniforms: { input: uniform.float() } });
    expect(await failure({ assets: { reserved } })).toContain('The uniform "input" needs another name');
    const wrong = quadShader(glsl('void fragment() {}'));
    expect(await failure({ assets: { wrong } })).toMatch(/test\.glsl: .*void fragment\(inout Fragment f\)/s);
  });

  it('the handshake names a missing half', async () => {
    const starting = launch(defineGame({ plugins: [effects()] }), { onError() {} });
    await expect(starting).rejects.toThrow('renderers: [effectsRenderer]');
  });
});
