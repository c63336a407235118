import { PNG } from 'pngjs';
import { expect, it } from 'vitest';
import { readPngSize } from '../../src/frame/png-size';

it('reads the size of a PNG file, and leaves anything else to the reader of all formats', () => {
  const file = PNG.sync.write(new PNG({ width: 300, height: 2 }));
  expect(readPngSize(Buffer.concat([Buffer.alloc(3), file]).subarray(3))).toEqual({ width: 300, height: 2 });
  const altered = (at: number, text: string) => Buffer.from(file).fill(text, at, at + 4);
  const others = [file.subarray(0, 23), altered(0, 'GIF8'), altered(12, 'CgBI'), altered(20, '\0')];
  for (const other of others) expect(readPngSize(other)).toBeUndefined();
});
