import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import * as tools from './tools.js';

const { values, positionals } = parseArgs({ options: { json: { type: 'boolean' } }, allowPositionals: true });
const known = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace(/\.js$/, ''));
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) throw new Error(`There is no suite named "${unknown}". Use one of: ${known.join(', ')}.`);

function judge(suite, row) {
  const ratio = row.peer === undefined ? undefined : row.ours / row.peer;
  return { suite, ...row, ratio, met: row.limit === undefined || (ratio ?? row.ours) <= row.limit };
}

function print({ name, unit, ours, peer, peerName, ratio, limit, met }) {
  const figure = (value) => Number(value.toPrecision(3));
  const comparison =
    ratio === undefined ? '' : `, ${peerName} ${figure(peer)} ${unit}: ratio ${figure(ratio)}`;
  const verdict = limit === undefined ? '' : ` (limit ${figure(limit)}: ${met ? 'met' : 'MISSED'})`;
  console.log(`${name}\n  ${figure(ours)} ${unit}${comparison}${verdict}`);
}

const browserTools = tools.createBrowserTools();
const rows = [];
try {
  for (const suite of positionals.length ? positionals : known) {
    const { default: run } = await import(`./suites/${suite}.js`);
    const results = (await run({ ...tools, ...browserTools })).map((row) => judge(suite, row));
    if (!values.json) results.forEach(print);
    rows.push(...results);
  }
} finally {
  await browserTools.close();
}
if (values.json) console.log(JSON.stringify(rows, null, 2));
process.exitCode = rows.every((row) => row.met) ? 0 : 1;
