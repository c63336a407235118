#!/usr/bin/env node
import { parseArgs } from 'node:util';
import { createGame, readManifest } from './create-game.js';

const HELP = `Usage: tandem create <folder>

Writes a small game, with a test, into a folder that is new or empty.

Options:
      --online   Write a game for several players, with its server
  -h, --help     Show this text
  -v, --version  Show Tandem's version`;

function quoteForShell(path) {
  const safe = path.startsWith('-') ? `./${path}` : path;
  if (/^[\w./-]+$/.test(safe)) return safe;
  return process.platform === 'win32' ? `"${safe}"` : `'${safe.replaceAll("'", "'\\''")}'`;
}

function nextSteps(folder) {
  return [
    `Made a game in ${folder}. To play it:\n`,
    ...(folder === '.' ? [] : [`  cd ${quoteForShell(folder)}`]),
    '  npm install',
    '  npm start\n',
    'Then change src/game.ts while it runs, or follow node_modules/tandem-engine/docs/tutorial.md.',
  ].join('\n');
}

async function run() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      online: { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
      version: { type: 'boolean', short: 'v' },
    },
  });
  const [command, folder, ...rest] = positionals;
  if (values.version) return readManifest().version;
  if (values.help || command === undefined) return HELP;
  if (command !== 'create') throw new Error(`There is no command "${command}". Try: tandem create my-game`);
  if (!folder) throw new Error('Name a folder for the game, as in: tandem create my-game');
  if (rest.length) throw new Error('create takes one folder. Put a name that has spaces in quotes.');
  await createGame(folder, values);
  return nextSteps(folder);
}

try {
  console.log(await run());
} catch (error) {
  console.error(`tandem: ${error.message}`);
  process.exitCode = 1;
}
