import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { simulate } from 'tandem-engine/testing';
import { expect, it, onTestFinished, vi } from 'vitest';
import { BROKEN_PAGE, PAGES } from './support/blocks';
import { collected } from './support/collected-tests';
import { blaming, isGame, writeModules } from './support/modules';
import { writeStandIns } from './support/stand-ins';

const { modules } = writeModules([...PAGES, BROKEN_PAGE]);
const inNode = modules.filter(({ runsIn }) => runsIn === 'node');

/** Works each action in turn, so that the code behind it runs too. */
async function play(game) {
  const sim = await simulate(game);
  const controls = Object.values(game.actions ?? {}).flatMap((binding) => binding.positive ?? binding);
  sim.step(30);
  for (const control of controls) {
    sim.hold(control).step(30).release(control);
    expect(await sim.loadAssets()).toEqual([]);
    sim.step(30);
  }
  expect(sim.warnings).toEqual([]);
}

/** The page's context has the world that its fragments act on. Without one, that is the world of its game. */
async function simOf({ folder }) {
  const context = join(folder, 'world.context.ts');
  return existsSync(context)
    ? (await import(context)).sim
    : simulate((await import(`${folder}/game.ts`)).default);
}

const run = (module) =>
  blaming(module, async () => {
    const { page, folder, path, declared, borrowed } = module;
    const before = process.cwd();
    onTestFinished(() => process.chdir(before));
    process.chdir(folder);
    await writeStandIns(module, folder);

    if (module.code.includes('hostGames(')) {
      vi.stubEnv('PORT', '0');
      mkdirSync('dist', { recursive: true });
    }
    const exports = await import(path);
    await exports.host?.close();
    for (const test of collected.splice(0)) await test();
    if (isGame(module)) await play(exports.default);
    for (const { name } of declared.filter((one) => one.isGame)) await play(exports[name]);

    const isUsed = (name) => modules.some((other) => other.page === page && other.mentions?.has(name));
    const unlisted = declared.filter(({ name, isSystem }) => isSystem && !isUsed(name));
    if (unlisted.length === 0 && !borrowed.includes('world')) return;
    const sim = await simOf(module);
    for (const { name } of unlisted) exports[name](sim.world);
    sim.step(5);
  });

it.each(inNode.filter(({ page }) => page !== BROKEN_PAGE).map((module) => [module.where, module]))(
  '%s runs',
  (_, module) => run(module),
);

it.each([
  ['a block', 10, /Sprote/],
  ["a game's system", 15, /absent/],
  ['a system that no game lists', 20, /Circle/],
  ['a test', 26, /expected 2 to be 3/],
])('%s that throws is reported with its page and line', async (_, line, cause) => {
  const module = inNode.find(({ where }) => where === `${BROKEN_PAGE}:${line}`);
  await expect(run(module)).rejects.toThrow(new RegExp(`^${BROKEN_PAGE}:${line}: .*${cause.source}`, 's'));
});
