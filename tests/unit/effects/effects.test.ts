import fc from 'fast-check';
import { defineGame } from 'tandem-engine';
import {
  Feedback,
  PostEffects,
  Shaded,
  bloom,
  effects,
  floatTarget,
  getUniforms,
  meshShader,
  passShader,
  quadShader,
  renderTarget,
  setUniforms,
  uniform,
} from 'tandem-engine/effects';
import { simulate } from 'tandem-engine/testing';
import { describe, expect, it } from 'vitest';
import { HOLDS_ANYTHING } from '../../../src/frame/quads';
import { quadShaderSources } from '../../../src/render/core/quad-shader';
import { compose } from '../../../src/render/effects/compose';

const BODY = 'void fragment(inout Fragment f) {}';
const file = (text = BODY) => ({ file: 'a.glsl', text });
const open = (assets, game = {}) => simulate(defineGame({ plugins: [effects()], assets, ...game }));
const load = async (shader) => (await open({ shader })).world.assets.get(shader);

describe('shader files', () => {
  it('give the same source with a BOM, other line ends and no-break spaces', async () => {
    const text = `// A uniform colour; discard nothing.\n/* void main() {\n} */\n${BODY}\n`;
    const clean = await load(quadShader(file(text)));
    expect(clean).toMatchObject({ hasVertex: false, hasFragment: true, discards: false });
    for (const end of ['\r\n', '\r']) {
      const saved = `\ufeff${text.replaceAll('\n', end).replace('void f', 'void\u00a0f')}`;
      expect(await load(quadShader(file(saved)))).toEqual(clean);
    }
  });

  it('are fetched from a URL, and named by their file', async () => {
    const url = new URL('../../../shaders/vignette.glsl', import.meta.url);
    expect(await load(passShader(url))).toMatchObject({ file: 'vignette.glsl', kind: 'pass' });
  });

  it.each([
    [`\n#version 300 es\n${BODY}`, 'a.glsl:2: the version'],
    ['/*\n*/\nvoid main() {}', 'a.glsl:3: main() is written for you'],
    [`uniform float speed;\n${BODY}`, 'a.glsl:1: uniforms are declared for you'],
    ['void frag(inout Fragment f) {}', 'nothing to run'],
    ['', 'nothing to run'],
    [[...BODY].join('\0'), 'Save the file as UTF-8'],
    [' '.repeat(2 ** 20) + BODY, 'limit of 1 MB'],
  ])('are refused with the cause: %#', async (text, message) => {
    await expect(load(quadShader(file(text)))).rejects.toThrow(message);
  });

  it("reach GLSL as they are, after all of the renderer's code, and without their name", async () => {
    const source = await load(quadShader(file()));
    const stages = quadShaderSources(1, HOLDS_ANYTHING);
    const [, empty] = compose(stages, { ...source, text: '' });
    const awkward = fc.string({
      unit: fc.constantFrom('$&', "$'", '/*', '\\', '\n', 'uBlend', 'void main()', ' '),
    });
    fc.assert(
      fc.property(awkward, awkward, (text, name) => {
        expect(compose(stages, { ...source, text, file: name })[1]).toBe(`${empty.slice(0, -1)}${text}\n`);
      }),
      { numRuns: 30 },
    );
  });
});

describe('declarations', () => {
  const images = Object.fromEntries([...'abcdefg'].map((name) => [name, uniform.image()]));
  it.each([
    [() => quadShader(BODY), 'Give GLSL as { file'],
    [() => quadShader(file(), { uniforms: { 'a; float b': uniform.float() } }), 'cannot name a uniform'],
    [() => quadShader(file(), { uniforms: { speed: 1 } }), 'uniform.float(1)'],
    [() => quadShader(file(), { uniforms: { at: uniform.vec2([1]) } }), 'Give 2 finite numbers'],
    [() => quadShader(file(), { uniforms: images }), 'the limit is 6'],
    [() => quadShader(file(), { uniforms: { all: uniform.array('mat4', 2 ** 30) } }), 'the limit is 160'],
    [() => meshShader(file(), { reach: -1 }), 'reach of -1'],
    [() => bloom({ treshold: 1 }), 'threshold, intensity, radius'],
    [() => renderTarget({ width: 0.5, height: 4 }), 'from 1 to 8192'],
    [() => floatTarget({ width: 4, height: 4, samples: 4 }), 'no floatTarget option named "samples"'],
  ])('are refused with the remedy: %#', (declare, message) => expect(declare).toThrow(message));

  it('components refuse the wrong kind of shader or image', async () => {
    const screen = renderTarget({ width: 1, height: 1 });
    const { world } = await open({ quad: quadShader(file()), glow: bloom(), screen });
    expect(() => world.spawn(Shaded({ shader: 'glow' }))).toThrow('quadShader() or meshShader()');
    expect(() => world.spawn(PostEffects({ passes: ['quad'] }))).toThrow('passShader()');
    expect(() => world.spawn(Feedback({ target: screen }))).toThrow('floatTarget()');
  });
});

describe('uniforms', () => {
  it('are checked, copied, and part of the state', async () => {
    const uniforms = { at: uniform.vec2([1, 2]), count: uniform.int(), map: uniform.image() };
    const shader = quadShader(file(), { uniforms });
    const screen = renderTarget({ width: 1, height: 1 });
    const sim = await open({ shader, screen });
    const before = sim.hash();
    const at: [number, number] = [3, 4];
    setUniforms(sim.world, shader, { at, map: screen });
    at[0] = 9;
    expect(() => setUniforms(sim.world, 'shader', { cuont: 1 })).toThrow('at, count, map');
    expect(() => setUniforms(sim.world, shader, { at: [5, 6], count: 0.5 })).toThrow('a whole number');
    expect(() => setUniforms(sim.world, shader, { at: [NaN, 0] })).toThrow('finite');
    expect(getUniforms(sim.world, shader)).toEqual({ at: [3, 4], count: 0, map: 'screen' });
    expect(sim.hash()).not.toBe(before);
  });
});
