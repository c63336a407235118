import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import * as tools from './tools.js';

const { values, positionals } = parseArgs({
  options: { json: { type: 'boolean' }, rounds: { type: 'string' }, peers: { type: 'string', default: '' } },
  allowPositionals: true,
});
if (values.rounds !== undefined && !/^[1-9]\d*$/.test(values.rounds))
  throw new Error(`--rounds is "${values.rounds}". Give a whole number above 0.`);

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

function judge(row) {
  const ratio = row.peer === undefined ? undefined : row.ours / row.peer;
  const value = ratio ?? row.ours;
  return { ...row, ratio, met: value <= (row.limit ?? Infinity) && value >= (row.atLeast ?? -Infinity) };
}

function print({ name, unit, ours, peer, peerName, ratio, limit, atLeast, met }) {
  const figure = (value) => Number(value.toPrecision(3));
  const comparison =
    ratio === undefined ? '' : `, ${peerName} ${figure(peer)} ${unit}: ratio ${figure(ratio)}`;
  const target = limit ?? atLeast;
  const bound = limit === undefined ? 'at least' : 'limit';
  const verdict = target === undefined ? '' : ` (${bound} ${figure(target)}: ${met ? 'met' : 'MISSED'})`;
  console.log(`${name}\n  ${figure(ours)} ${unit}${comparison}${verdict}`);
}

const suites = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace(/\.js$/, ''));
const groups = (await Promise.all((positionals.length ? positionals : suites).map(groupsOf))).flat();
const browserTools = tools.createBrowserTools();
const allTools = {
  ...tools,
  ...browserTools,
  alternate: (rounds, ...measurements) => tools.alternate(Number(values.rounds ?? rounds), ...measurements),
  wantsPeer: (name) => new RegExp(values.peers, 'i').test(name),
};
const rows = [];
try {
  for (const { run, ...origin } of groups) {
    const results = (await run(allTools)).map((row) => judge({ ...origin, ...row }));
    if (!values.json) results.forEach(print);
    rows.push(...results);
  }
} finally {
  await browserTools.close();
}
if (values.json) console.log(JSON.stringify(rows, null, 2));
process.exitCode = rows.every((row) => row.met) ? 0 : 1;
