import { stringify } from 'devalue';
import fc from 'fast-check';
import { Bindings, Circle, Text, Volumes, data, defaultFont, measureText, resource } from 'tandem-engine';
import { quadShader, uniform } from 'tandem-engine/effects';
import { HighScores, highScores, recordScore, storage } from 'tandem-engine/storage';
import { expect } from 'vitest';
import { toNumbers } from '../../../src/assets/shader-uniforms';
import { smallSim } from '../ecs/small-world';
import { damagedData, damagedText } from './damage';
import { expectFinite, fuzz } from './harness';

const Kept = resource('Kept', { best: 1, options: data({ hard: false, slots: [0] }) });
const jump = { positive: ['KeyJ'], negative: ['PadA'], gamepad: 'LeftX', pad: 0, deadZone: 0.1 };
const kept = {
  'Kept.best': 2,
  'Kept.options': { hard: true, slots: [1, 2] },
  'Volumes.master': 0.5,
  'Bindings.changed': { jump },
  'HighScores.tables': new Map([['one', [{ score: 1, name: 'a' }]]]),
};

fuzz('a stored value', {
  runs: 60,
  codes: [],
  damage: () =>
    fc.oneof(
      ...Object.entries(kept).flatMap(([key, value]) =>
        [damagedText(stringify(value)), damagedData(JSON.parse(`[${stringify(value)}]`))].map((damage) =>
          damage.map((make) => () => {
            const { file, edits } = make();
            return {
              file: { [key]: typeof file === 'string' ? file : JSON.stringify(file[0]) },
              edits: [key, ...edits],
            };
          }),
        ),
      ),
    ),
  read: (values) =>
    smallSim(
      { actions: { jump: ['Space'] }, plugins: [storage({ keep: [Kept, Volumes, Bindings, HighScores] })] },
      { params: { stored: { values, works: true } } },
    ),
  async use(sim) {
    const { world } = sim.press('Space').gamepad('LeftX', 1).step(2);
    const { best, options } = world.resource(Kept);
    expect([typeof best, typeof options.hard, Array.isArray(options.slots)]).toEqual([
      'number',
      'boolean',
      true,
    ]);
    recordScore(world, 'one', 5);
    expect([world.input.axis('jump'), world.resource(Volumes).master]).not.toContain(NaN);
    expect(highScores(world, 'one').length).toBeGreaterThan(0);
    sim.step().hash();
  },
});

let shared;
const inWorld = (act) => async (value) => {
  shared ??= await smallSim({ actions: { jump: ['Space'] }, assets: { defaultFont } });
  return act(shared.step().world, value);
};

fuzz('key bindings', {
  runs: 100,
  codes: ['usage'],
  damage: () => damagedData({ jump }, [NaN]),
  read: inWorld((world, binding) => world.input.rebind('jump', binding.jump)),
  use: () => expectFinite(shared.press('KeyJ').gamepad('LeftX', 1).step().world.input.axis('jump')),
});

fuzz('a colour', {
  runs: 150,
  codes: ['usage'],
  damage: () =>
    fc.oneof(
      ...['#ff880080', 'gold', 'rgb(255 136 0 / 50%)', 'hsla(32deg, 100%, 50%, 0.5)'].map(damagedText),
    ),
  read: inWorld((world, color) => world.spawn(Circle({ color }))),
  use(entity) {
    expect(shared.world.get(entity, Circle).color).toMatch(/^#[0-9a-f]{6,8}$/);
    shared.world.despawn(entity);
  },
});

const spans = [
  { text: 'a\tb\u0301 שלום\r\n', color: 'red', size: 9, font: 'defaultFont' },
  { text: '👩‍👩‍👧 c-d' },
];
fuzz('text and its spans', {
  runs: 80,
  codes: ['usage'],
  damage: () =>
    damagedData({ text: 'One two', spans, maxWidth: 50, tabSize: 4, lineHeight: 1, align: 'end' }, [
      '\ud83d\u200d\u202e',
    ]),
  read: inWorld((world, text) => {
    world.despawn(world.spawn(Text(text)));
    return measureText(world, text);
  }),
  use: ({ width, height }) => expect([width, height]).not.toContain(NaN),
});

const glsl = `// uniform in a comment
/* void main() */ #define A 1
void vertex(inout Vertex v) {}
void fragment(inout Fragment f) { if (f.color.a < 0.5) discard; }`;
const readShader = async (text, uniforms) => {
  const it = quadShader({ file: 'a.glsl', text }, { uniforms });
  return { uniforms: it.uniforms, source: (await smallSim({ assets: { it } })).world.assets.get('it') };
};
fuzz("a shader's text", {
  runs: 40,
  damage: () => damagedText(glsl),
  read: readShader,
  use: ({ source }) => expect(source.hasVertex || source.hasFragment).toBe(true),
});
fuzz("a shader's uniforms", {
  runs: 100,
  codes: ['usage'],
  damage: () =>
    damagedData(
      {
        a: uniform.vec2([1, 2]),
        b: uniform.array('vec3', 2, [1, 2, 3]),
        c: uniform.color('red'),
        d: uniform.int(1),
      },
      [NaN],
    ),
  read: (uniforms) => readShader(glsl, uniforms),
  use({ uniforms, source }) {
    for (const { name, type, length } of source.uniforms) {
      expect(`${type} ${name}[${length}]`).toMatch(/^\w+ \w+\[\d+\]$/);
      expectFinite(toNumbers(name, uniforms[name], uniforms[name].initial));
    }
  },
});
