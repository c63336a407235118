import { Text, defaultFont, defineGame, font, measureText } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { describe, expect, it, vi } from 'vitest';
import { FILES, bytesOf } from '../../support/text-fonts';

const cells = font(bytesOf(FILES.pixel));
const start = (assets) => simulate(defineGame({ assets }));

describe('measureText', () => {
  it('gives the box and the lines of an entity, or of the same fields', async () => {
    const { world } = await start({ cells });
    const fields = {
      text: 'one two\r\nthree',
      font: cells,
      size: 10,
      maxWidth: 60,
      lineHeight: 2,
      align: 'right',
    };
    expect(measureText(world, fields)).toEqual({
      width: 50,
      height: 60,
      lines: [
        { text: 'one', index: 0, left: 20, width: 30, baseline: 15 },
        { text: 'two', index: 4, left: 20, width: 30, baseline: 35 },
        { text: 'three', index: 9, left: 0, width: 50, baseline: 55 },
      ],
    });
    expect(measureText(world, world.spawn(Text(fields)))).toEqual(measureText(world, fields));
  });

  it('takes markup as the characters that it is', async () => {
    const { world } = await start({ cells });
    expect(measureText(world, { text: '<b>[c=red]&lt;', font: cells, size: 1 }).width).toBe(14);
  });

  it('follows spans, also after a change in place and after a restore', async () => {
    const sim = await start({ cells, defaultFont });
    const label = sim.world.spawn(
      Text({
        size: 10,
        spans: [
          { text: 'ab', font: cells },
          { text: 'c', font: 'cells', size: 30 },
        ],
      }),
    );
    const snapshot = sim.snapshot();
    expect(measureText(sim.world, label).width).toBe(50);
    sim.world.get(label, Text).spans[1].text = 'cd';
    expect(measureText(sim.world, label).width).toBe(80);
    expect(measureText(sim.restore(snapshot).world, label).width).toBe(50);
  });

  it('fits a text on one line within its own measured width', async () => {
    const { world } = await start({ defaultFont });
    for (let size = 7.3; size < 30; size += 0.7) {
      const fields = { text: 'A tight fit', size };
      expect(
        measureText(world, { ...fields, maxWidth: measureText(world, fields).width }).lines,
      ).toHaveLength(1);
    }
  });

  it('uses a lazy fallback from the tick in which it is ready, not from when it arrives', async () => {
    const latin = font(bytesOf(FILES.pixel), { fallbacks: ['late'] });
    const sim = await start({ latin, late: font(bytesOf(FILES.arabic), { lazy: true }) });
    const width = () => measureText(sim.world, { text: 'سلام', font: latin, size: 10 }).width;
    sim.world.assets.load('late');
    await sim.loadAssets();
    expect(width()).toBeCloseTo(4 * 6);
    sim.step();
    expect(width()).toBeLessThan(23);
    sim.world.assets.release('late');
    expect(width()).toBeCloseTo(4 * 6);
  });

  it('changes no state, and lays a text out only once', async () => {
    const sim = await start({ cells });
    const shape = vi.spyOn(sim.world.assets.get(cells).face, 'shape');
    const hash = sim.hash();
    for (let i = 0; i < 3; i++) for (const text of ['a', 'b']) measureText(sim.world, { text, font: cells });
    expect([sim.hash(), shape.mock.calls.length]).toEqual([hash, 2]);
  });

  it('stays right past the number of texts that it remembers', async () => {
    const { world } = await start({ cells });
    for (let i = 0; i < 2500; i++) {
      const text = String(i % 1200);
      expect(measureText(world, { text, font: cells, size: 1 }).width).toBe(text.length);
    }
  });

  it('says what is wrong instead of guessing', async () => {
    const { world } = await start({ cells, late: font('late.ttf', { lazy: true }) });
    expect(() => measureText(world, { text: 'a' })).toThrow(/defaultFont.*`assets`/);
    expect(() => measureText(world, { text: 'a', font: 'late' })).toThrow('"late" is unloaded');
    expect(() => measureText(world, 'a')).toThrow("such as { text: 'Hello' }");
    expect(() => measureText(world, { text: 'a', font: cells, size: NaN })).toThrow('Text.size is NaN');
    expect(() => measureText(world, { text: 'a'.repeat(100_001), font: cells })).toThrow(
      'the limit is 100000',
    );
  });
});
