import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';

/** Writes files by their names. Whatever is not a buffer is written as JSON. */
export async function writeAssets(folder, files) {
  mkdirSync(folder, { recursive: true });
  const style = { ...(await resolveConfig(import.meta.filename)), parser: 'json' };
  for (const [name, content] of Object.entries(files)) {
    const bytes = Buffer.isBuffer(content) ? content : await format(JSON.stringify(content), style);
    writeFileSync(join(folder, name), bytes);
    console.log(`${name}: ${(bytes.length / 1000).toFixed(1)} kB`);
  }
}
