import { defineGame } from 'tandem-engine';
import {
  ClipEnded,
  ClipLooped,
  SheetSprite,
  gridSheet,
  hasClipEnded,
  playClip,
  sheet,
  sheets,
  shownFrame,
} from 'tandem-engine/sheets';
import { checkDeterminism, simulate } from 'tandem-engine/testing';
import { describe, expect, it } from 'vitest';
import { blank, utf8 } from '../../support/tiled-maps';
import { load } from '../tiled/support';

const files = { 'a.png': blank(64, 64), 'b.png': blank(32, 32) };
const cell = (i, more) => ({ frame: { x: (i % 8) * 8, y: 0, w: 8, h: 8 }, ...more });
const aseprite = (durations, meta = {}) => ({
  frames: durations.map((duration, i) => cell(i, { filename: `hero ${i}.ase`, duration })),
  meta: { app: 'https://www.aseprite.org/', image: 'a.png', ...meta },
});
const asHash = (json, order = (entries) => entries) => ({
  ...json,
  frames: Object.fromEntries(order(json.frames.map((frame) => [frame.filename, frame]))),
});
const read = (json, options) => load(sheet(utf8(json), { files, ...options }));

const gameOf = (json, values, systems) =>
  defineGame({
    capacity: 10,
    plugins: [sheets()],
    assets: { hero: sheet(utf8(json), { files }) },
    setup: (world) => world.spawn(SheetSprite({ sheet: 'hero', ...values })),
    systems,
  });

async function play(json, values) {
  const sim = await simulate(gameOf(json, values));
  const shown = () => shownFrame(sim.world, 1).x / 8;
  const watch = (ticks) => Array.from({ length: ticks }, () => [shown(), sim.step(1)][0]).join('');
  return { sim, world: sim.world, watch };
}

describe('clips', () => {
  /** Each frame lasts three ticks. */
  const tagged = (tag) => aseprite([50, 50, 50, 50], { frameTags: [{ name: 'go', from: 1, to: 3, ...tag }] });

  it('keep the duration of each frame, cycle after cycle', async () => {
    const { watch } = await play(aseprite([1000, 50, 50]), { clip: 'all' });
    expect(watch(66 * 5)).toBe(`${'0'.repeat(60)}111222`.repeat(5));
  });

  it.each([
    [{ direction: 'forward' }, '12312312'],
    [{ direction: 'reverse' }, '32132132'],
    [{ direction: 'pingpong' }, '12321232'],
    [{ direction: 'pingpong_reverse' }, '32123212'],
    [{ repeat: '2' }, '12312333'],
    [{ direction: 'pingpong', repeat: '1' }, '12333333'],
    [{ direction: 'pingpong', repeat: '2' }, '12321111'],
  ])('play the tag %j', async (tag, order) => {
    const { watch } = await play(tagged(tag), { clip: 'go' });
    expect(watch(24)).toBe(order.replace(/./g, '$&$&$&'));
  });

  it('tell of each loop, and once of their end', async () => {
    const { sim, world } = await play(tagged(), { clip: 'go', repeat: 2 });
    const heard = [];
    while (world.tick < 40) {
      sim.step(1);
      for (const type of [ClipLooped, ClipEnded])
        for (const event of world.events(type)) heard.push([world.tick, type.name, event]);
      expect(hasClipEnded(world, 1)).toBe(world.tick >= 18);
    }
    const event = { entity: 1, clip: 'go' };
    expect(heard).toEqual([
      [9, ClipLooped.name, event],
      [18, ClipEnded.name, event],
    ]);
  });

  it('start over for another clip or playClip, follow their speed, and come back with a snapshot', async () => {
    const { sim, world, watch } = await play(tagged(), { clip: 'go', time: 0.05 });
    world.set(1, SheetSprite, { clip: 'go' });
    expect(watch(4)).toBe('2223');
    const snapshot = sim.snapshot();
    world.set(1, SheetSprite, { clip: 'all', speed: 3 });
    expect(watch(4)).toBe('0012');
    playClip(world, 1, 'all');
    world.set(1, SheetSprite, { speed: -3 });
    expect(watch(4)).toBe('0032');
    sim.restore(snapshot);
    expect(watch(4)).toBe('3311');
    const change = (world) =>
      world.set(1, SheetSprite, { clip: world.random.range(0, 1) < 0.1 ? 'all' : 'go' });
    await checkDeterminism(gameOf(tagged(), {}, [change]), { ticks: 60 });
  });

  it('list the valid names for a misspelt one', async () => {
    await expect(play(tagged(), { clip: 'og' })).rejects.toThrow('no clip named "og". Use one of: go, all.');
    await expect(play(tagged(), { frame: 4 })).rejects.toThrow('from 0 to 3');
    await expect(read(tagged(), { clips: { og: { repeat: 1 } } })).rejects.toThrow('Use one of: go, all.');
    await expect(read(tagged(), { clips: { go: { fps: 0 } } })).rejects.toThrow(
      'The clip "go" has a frame that lasts',
    );
  });

  it('can be declared by the start of their names, or changed', async () => {
    const frames = { run10: cell(0), run2: cell(1), idle: cell(2), run1: cell(3) };
    const clips = { run: { frames: 'run', fps: 4 }, rest: { repeat: 1 } };
    const data = await read({ frames, animations: { rest: ['idle'] }, meta: { image: 'a.png' } }, { clips });
    expect(data.frames.map(({ name }) => name)).toEqual(['idle', 'run1', 'run2', 'run10']);
    expect(data.clips.get('run')).toMatchObject({ frames: [1, 2, 3], ends: [0.25, 0.5, 0.75] });
    expect(data.clips.get('rest')).toMatchObject({ frames: [0], repeat: 1 });
  });
});

describe('files', () => {
  it('read alike as an array, a hash, a hash with sorted keys, and with a BOM and CRLF', async () => {
    const json = aseprite(Array.from({ length: 12 }, (_, i) => 10 + i));
    const expected = await read(json);
    expect(expected.frames.map(({ duration }) => Math.round(duration * 1000)).slice(9)).toEqual([19, 20, 21]);
    const saved = `\ufeff${JSON.stringify(json, null, 2).replaceAll('\n', '\r\n')}`;
    for (const other of [asHash(json), asHash(json, (entries) => entries.sort()), saved])
      expect(await read(other)).toEqual(expected);
  });

  it('join their packs, whichever way they are listed', async () => {
    const pack = (image, name, other) => ({
      frames: { [name]: cell(0) },
      animations: { both: [name] },
      meta: { image, related_multi_packs: [other] },
    });
    const packs = {
      'one.json': utf8(pack('a.png', 'x', 'two.json')),
      'two.json': utf8(pack('b.png', 'y', 'one.json')),
    };
    const linked = await load(sheet(packs['one.json'], { files: { ...files, ...packs } }));
    const textures = [
      ['a.png', 'x'],
      ['b.png', 'y'],
    ].map(([image, filename]) => ({ image, frames: [cell(0, { filename })] }));
    for (const { frames } of [linked, await read({ textures })]) {
      expect(frames.map(({ name, texture }) => [name, texture.width])).toEqual([
        ['x', 64],
        ['y', 32],
      ]);
    }
    expect(linked.clips.get('both').frames).toEqual([0, 1]);
  });

  it("give pivots, hit boxes and nine-slices from Aseprite's slices", async () => {
    const key = {
      frame: 1,
      bounds: { x: 1, y: 2, w: 6, h: 5 },
      pivot: { x: 1, y: 4 },
      center: { x: 1, y: 2, w: 3, h: 2 },
    };
    const { frames } = await read(aseprite([50, 50, 50], { slices: [{ name: 'body', keys: [key] }] }));
    expect(frames[0]).toMatchObject({ anchorX: 0.5, anchorY: 0.5 });
    expect(frames[2]).toMatchObject({
      anchorX: 0.25,
      anchorY: 0.25,
      slices: { body: { x: 1, y: 2, width: 6, height: 5 } },
    });
    expect(frames[3]).toMatchObject({
      name: 'body',
      x: 8,
      width: 6,
      kept: { x: -1, y: -2 },
      borders: { left: 1, top: 2, right: 2, bottom: 1 },
    });
  });

  it.each([
    ['{\n"frames": {\n', /not valid JSON at line 3/],
    ['{\n"frames": [],\n"meta": NaN,\n"more": "of the file"}', /not valid JSON at line 3/],
    [{ layers: [] }, /"frames" is missing/],
    [
      { frames: { a: { frame: { x: 'left', y: 0, w: 1, h: 1 } } }, meta: { image: 'a.png' } },
      /at frames.a.frame, "x" is "left"/,
    ],
    [
      { frames: [cell(7)], meta: { image: 'b.png' } },
      /at frames\[0\], the frame reaches outside its image of 32×32/,
    ],
    [aseprite([50], { image: 'art/c.png' }), /it needs art\/c.png/],
    [aseprite([50], { frameTags: [{ name: 'a', from: 0, to: 1 }] }), /at meta.frameTags\[0\], "to" is 1/],
    [aseprite([50], { related_multi_packs: ['b.png'] }), /it needs b.png/],
    [{ frames: Array(65_537).fill(0), meta: { image: 'a.png' } }, /limit of 65536/],
  ])('are refused with the place: %#', async (json, message) => {
    await expect(read(json)).rejects.toThrow(message);
  });

  it('are refused as a grid that does not fit', async () => {
    expect(() => gridSheet('a.png', { width: 0, height: 8 })).toThrow('The width of a gridSheet() is 0');
    await expect(load(gridSheet(blank(8, 8), { width: 9, height: 8 }))).rejects.toThrow('hold 0 frames');
  });
});
