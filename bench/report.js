// Keeps the latest rows of every group in results.json, and makes the manual's tables and chart from them.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { arch, availableParallelism, cpus } from 'node:os';
import { format, resolveConfig } from 'prettier';
import { findChromium } from '../scripts/chromium.js';
import { inProject } from '../scripts/site-config.js';
import { drawChart } from './chart.js';
import { figure, judge, targetOf } from './rows.js';

const RESULTS = inProject('bench/results.json');
const PAGE = inProject('docs/performance.md');
const CHART = inProject('docs/images/performance.svg');
const BETWEEN_MARKERS = /(?<=<!-- results -->\n)[^]*(?=<!-- end of results -->)/;
const PEERS = { PixiJS: 'pixi.js', Phaser: 'phaser', 'three.js': 'three' };
/** The suites that readers look for first. The rest follow by name. */
const LEADING = ['sprites', 'meshes'];

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

async function writeFormatted(filepath, text) {
  writeFileSync(filepath, await format(text, { ...(await resolveConfig(filepath)), filepath }));
}

function describeMachine() {
  const model = cpus()[0]?.model ?? 'unknown';
  const browser = /^\D*\d+/.exec(execFileSync(findChromium(), ['--version'], { stdio: 'pipe' }))?.[0];
  const peers = Object.entries(PEERS).map(
    ([name, folder]) => `${name} ${readJson(inProject(`node_modules/${folder}/package.json`)).version}`,
  );
  const software = [`Node ${process.versions.node}`, browser ?? 'Chromium', ...peers];
  return `${availableParallelism()} ${model === 'unknown' ? arch() : model} cores, with ${new Intl.ListFormat('en-GB').format(software)}`;
}

function tableOf(rows) {
  const cellsOf = (row) => [
    row.name,
    `${figure(row.ours)} ${row.unit}`,
    row.ratio === undefined ? '' : `${row.peerName}: ${figure(row.peer)} ${row.unit}`,
    row.ratio === undefined ? '' : figure(row.ratio),
  ];
  const escape = (text) => text.replace(/[\\|*_<[]/g, '\\$&');
  return [
    ['Measure', 'Tandem', 'Against', 'Ratio', 'Target'],
    new Array(5).fill('-'),
    ...rows.map((row) => [
      ...cellsOf(row).map(escape),
      escape(targetOf(row)) + (row.met ? '' : ' **missed**'),
    ]),
  ]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

function sectionsOf(groups) {
  const rows = groups.flatMap(({ rows }) => rows.map(judge));
  const targets = rows.filter(targetOf);
  const suitesOf = (some) => [...new Set(some.map(({ suite }) => suite))];
  const machines = [...new Set(groups.map(({ machine }) => machine))];
  const whereOf = (machine) => {
    const suites = suitesOf(groups.filter((group) => group.machine === machine));
    return `Measured on ${machine}${machines.length > 1 ? ` (${suites.join(', ')})` : ''}.`;
  };
  return [
    ...machines.map(whereOf),
    `${targets.filter(({ met }) => met).length} of ${targets.length} targets are met. A target bounds the ratio where there is one.`,
    ...suitesOf(groups).flatMap((suite) => [
      `### \`${suite}\``,
      tableOf(groups.filter((group) => group.suite === suite).flatMap(({ rows }) => rows.map(judge))),
    ]),
  ].join('\n\n');
}

/** Replaces one group's rows. Those that are of none of `suites`, or of its suite but none of `siblings`, go. */
export async function writeReport(fresh, suites, siblings) {
  const page = readFileSync(PAGE, 'utf8');
  if (!BETWEEN_MARKERS.test(page))
    throw new Error(`${PAGE} lacks <!-- results --> or <!-- end of results -->. Put them back.`);
  const all = [{ ...fresh, machine: describeMachine() }, ...(existsSync(RESULTS) ? readJson(RESULTS) : [])];
  const groups = [...new Set([...LEADING, ...suites])].flatMap((suite) => {
    const ofSuite = all.filter((kept) => kept.suite === suite);
    if (suite !== fresh.suite) return ofSuite;
    return siblings.flatMap(({ group }) => ofSuite.find((kept) => kept.group === group) ?? []);
  });
  await writeFormatted(RESULTS, JSON.stringify(groups));
  await writeFormatted(
    PAGE,
    page.replace(BETWEEN_MARKERS, () => `\n${sectionsOf(groups)}\n\n`),
  );
  writeFileSync(CHART, drawChart(groups.flatMap(({ rows }) => rows.map(judge))));
}
