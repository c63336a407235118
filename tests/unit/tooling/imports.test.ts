import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const sourcesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => join(folder, file));

/** A file's static imports and re-exports of the project's own modules. */
function linksOf(file) {
  const statements = readFileSync(file, 'utf8').matchAll(/^(import|export) (type )?([^;'=]*?)'(\.[^']*)';/gm);
  return [...statements].flatMap(([, keyword, typeOnly, names, specifier]) => {
    const base = join(dirname(file), specifier);
    const target = [`${base}.ts`, join(base, 'index.ts')].find(existsSync);
    return target ? { keyword, typeOnly, names, target } : [];
  });
}

/** Each name that a module exports, with the file that it comes from. */
function exportsOf(file) {
  const declared = readFileSync(file, 'utf8').matchAll(
    /^export (?:async )?(?:const|function\*?|class|interface|type) (\w+)/gm,
  );
  const passedOn = linksOf(file).flatMap(({ keyword, names, target }) => {
    if (keyword === 'import') return [];
    if (names === '* from ') return exportsOf(target);
    return names.match(/\w+(?=,| \}| from)/g).map((name) => [name, target]);
  });
  return [...[...declared].map(([, name]) => [name, file]), ...passedOn];
}

test('no module imports itself at run time, however indirectly', () => {
  const visited = new Set();
  const cycles = [];
  function visit(file, path) {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file].join(' → '));
    if (visited.has(file)) return;
    visited.add(file);
    for (const { typeOnly, target } of linksOf(file)) if (!typeOnly) visit(target, [...path, file]);
  }
  visit(join('src', 'index.ts'), []);
  expect(visited.size).toBeGreaterThan(100);
  for (const file of sourcesIn('src')) visit(file, []);
  expect(cycles).toEqual([]);
});

test('no public name means two things, so an auto-import cannot pick the wrong one', () => {
  const all = ['src/index.ts', ...sourcesIn('src/entries')].flatMap(exportsOf);
  const homes = new Map(all);
  expect([...homes.keys()]).toEqual(expect.arrayContaining(['math', 'Ray2D', 'HighScores', 'meshRenderer']));
  expect(all.filter(([name, file]) => homes.get(name) !== file)).toEqual([]);
});
