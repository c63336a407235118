import { defineGame } from 'tandem-engine';
import { hdrImage } from 'tandem-engine/3d';
import { simulate } from 'tandem-engine/testing';
import { describe, expect, it } from 'vitest';
import { RadianceMap } from '../../../src/assets/hdr/radiance-map';
import { readExr } from '../../../src/assets/hdr/read-exr';
import { readRgbe } from '../../../src/assets/hdr/read-rgbe';
import { exrFile, hdrFile } from '../../support/hdr-files';

const paint = (x, y) => [(x + 1) * 4 ** y, 4 ** y, 0];
const expected = Array.from({ length: 48 }, (_, i) => paint(i % 16, i >> 4));
const texels = (map) =>
  Array.from({ length: map.width * map.height }, (_, i) => [0, 1, 2].map((channel) => map.get(i, channel)));
const load = (bytes) => simulate(defineGame({ assets: { sky: hdrImage(bytes) } }));

describe('packed light', () => {
  it('keeps nine bits from the dimmest to the brightest, and blackens what is not light', () => {
    const map = new RadianceMap(1, 1);
    for (let value = 1e-4; value < 65000; value *= 1.037) {
      map.set(0, value / 3, value, 0);
      expect(Math.abs(map.get(0, 1) / value - 1)).toBeLessThan(1 / 511);
    }
    map.set(0, NaN, Infinity, -1);
    expect(texels(map)).toEqual([[0, 65408, 0]]);
  });
});

describe('an .hdr file', () => {
  it.each([
    ['in runs', paint, {}],
    ['flat', paint, { flat: true }],
    ['with CRLF and comments', paint, { header: '#?RGBE\r\n# é\r\nGAMMA=1\r\n\r\n', size: '-Y 3 +X 16\r\n' }],
    ['mirrored both ways', (x, y) => paint(15 - x, 2 - y), { size: '+Y 3 -X 16\n' }],
  ])('is read %s', (_, colors, options) => {
    expect(texels(readRgbe(hdrFile(16, 3, colors, options)))).toEqual(expected);
  });

  it('is read with the oldest kind of run', () => {
    const header = hdrFile(0, 0, paint, { size: '-Y 1 +X 259\n' });
    const map = readRgbe(new Uint8Array([...header, 128, 64, 0, 130, 1, 1, 1, 2, 1, 1, 1, 1]));
    expect(texels(map)).toEqual(Array(259).fill([2, 1, 0]));
  });
});

describe('an .exr file', () => {
  it.each([0, 2])('is read with compression %i', (compression) => {
    expect(texels(readExr(exrFile(16, 3, paint, { compression })))).toEqual(expected);
  });

  it('is read as grey if it has only luminance', () => {
    expect(texels(readExr(exrFile(1, 1, () => [5], { names: 'Y' })))).toEqual([[5, 5, 5]]);
  });
});

describe('hdrImage', () => {
  it.each([hdrFile, exrFile])(
    'loads without a page, and refuses a file that is cut short anywhere',
    async (write) => {
      const whole = write(16, 3, paint);
      expect((await load(whole)).world.assets.get('sky')).toMatchObject({ width: 16, height: 3 });
      const read = write === hdrFile ? readRgbe : readExr;
      // The last four bytes of a zipped row are only its checksum.
      for (let length = 4; length < whole.length - 4; length += 3)
        expect(() => read(whole.subarray(0, length)), `at ${length}`).toThrow(/export it again/);
    },
  );

  it.each([
    [new Uint8Array([137, 80, 78, 71]), /"sky".*neither.*with image\(\)/],
    [hdrFile(0, 0, paint, { size: '-Y 8192 +X 16384\n' }), /16384×8192, and the limit is 8192/],
    [hdrFile(8, 1, paint, { header: '#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n' }), /XYZ/],
    [exrFile(1, 1, paint, { stated: [1e6, 1e6] }), /the limit is 8192/],
    [exrFile(1, 1, paint, { compression: 6 }), /B44 compression.*ZIP or PIZ/],
    [exrFile(1, 1, paint, { compression: 3, lineOrder: 1 }), /bottom up/],
    [exrFile(1, 1, paint, { names: 'Z' }), /no R, G and B/],
  ])('names the fault and the remedy (%#)', (bytes, message) => expect(load(bytes)).rejects.toThrow(message));
});
