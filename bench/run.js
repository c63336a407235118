import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { writeReport } from './report.js';
import { describeRow, judge } from './rows.js';
import * as tools from './tools.js';

// Loading the site's settings has made this "development", which Vite and the engine's checks would obey.
process.env.NODE_ENV = 'production';

const { values, positionals } = parseArgs({
  options: {
    json: { type: 'boolean' },
    write: { type: 'boolean' },
    rounds: { type: 'string' },
    peers: { type: 'string', default: '' },
  },
  allowPositionals: true,
});
if (values.rounds !== undefined && !/^[1-9]\d*$/.test(values.rounds))
  throw new Error(`--rounds is "${values.rounds}". Give a whole number above 0.`);
if (values.write && values.peers) throw new Error('--write needs every peer. Leave out --peers.');
const suites = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace(/\.js$/, ''));

function expectKnown(kind, name, known) {
  if (!known.includes(name))
    throw new Error(`There is no ${kind} named "${name}". Use one of: ${known.join(', ')}.`);
}

/** The groups of rows that `suite` or `suite:group` names. */
async function groupsOf(choice) {
  const [suite, group] = choice.split(':');
  expectKnown('suite', suite, suites);
  const { default: exported } = await import(`./suites/${suite}.js`);
  const groups = typeof exported === 'function' ? { all: exported } : exported;
  if (group) expectKnown(`group of ${suite}`, group, Object.keys(groups));
  return (group ? [group] : Object.keys(groups)).map((name) => ({ suite, group: name, run: groups[name] }));
}

const chosen = (await Promise.all((positionals.length ? positionals : suites).map(groupsOf))).flat();
const browserTools = tools.createBrowserTools();
const allTools = {
  ...tools,
  ...browserTools,
  alternate: (rounds, ...measurements) => tools.alternate(Number(values.rounds ?? rounds), ...measurements),
  wantsPeer: (name) => new RegExp(values.peers, 'i').test(name),
};

const results = [];
const failed = [];
for (const { run, ...origin } of chosen) {
  const name = `${origin.suite}:${origin.group}`;
  const began = performance.now();
  try {
    const rows = await run(allTools);
    const broken = rows.find(({ ours, peer = 1 }) => !Number.isFinite(ours) || !Number.isFinite(peer));
    if (broken) throw new Error(`"${broken.name}" has a figure that is not a number.`);
    const judged = rows.map((row) => judge({ ...origin, ...row }));
    results.push(...judged);
    if (!values.json) console.log(judged.map(describeRow).join('\n'));
    if (values.write) await writeReport({ ...origin, rows }, suites, await groupsOf(origin.suite));
  } catch (error) {
    // The other groups' minutes of measuring are worth having all the same.
    failed.push(name);
    console.error(error);
  }
  await browserTools.closePages();
  console.error(`${name} took ${Math.round((performance.now() - began) / 1000)} s\n`);
}
await browserTools.close();
if (values.json) console.log(JSON.stringify(results, null, 2));
if (failed.length) console.error(`These gave no figures: ${failed.join(', ')}.`);
process.exitCode = !failed.length && results.every((row) => row.met) ? 0 : 1;
