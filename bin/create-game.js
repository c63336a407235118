import { exec } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const PACKAGE = fileURLToPath(new URL('..', import.meta.url));
/** The template's name for itself, which the folder's replaces. */
const TITLE = 'Starfall';
const COLYSEUS = ['@colyseus/core', '@colyseus/sdk', '@colyseus/ws-transport'];

export const readManifest = (folder = PACKAGE) =>
  JSON.parse(fs.readFileSync(join(folder, 'package.json'), 'utf8'));

const writeManifest = (folder, manifest) =>
  fs.writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);

/** A name that npm accepts, as like the folder's as may be. */
export function packageName(title) {
  const words = title
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '')
    .match(/[a-z0-9]+/g);
  const name = words?.join('-').slice(0, 214) ?? 'game';
  // npm will not install a package into one of the same name.
  return ['tandem-engine', 'typescript', 'vite', 'vitest'].includes(name) ? `${name}-game` : name;
}

function refuseToOverwrite(folder) {
  const stats = fs.statSync(folder, { throwIfNoEntry: false });
  // A repository that has just been made is as good as empty.
  const isEmpty = () => fs.readdirSync(folder).every((name) => ['.git', '.DS_Store'].includes(name));
  if (stats && !(stats.isDirectory() && isEmpty()))
    throw new Error(`${folder} exists and is not an empty folder. Nothing was written. Choose another name.`);
}

/** Packs this copy of Tandem in an empty folder, and returns the tarball's path. */
async function packEngine(folder) {
  // Without its scripts, since npm would run the build, whose tools an installed copy lacks.
  const manifest = { ...readManifest(), scripts: undefined, devDependencies: undefined };
  for (const name of ['README.md', 'LICENSE', ...manifest.files.filter((name) => !name.startsWith('!'))]) {
    fs.cpSync(join(PACKAGE, name), join(folder, name), { recursive: true });
  }
  writeManifest(folder, manifest);
  await promisify(exec)('npm pack --loglevel error --pack-destination .', { cwd: folder });
  return join(folder, `${manifest.name}-${manifest.version}.tgz`);
}

/** The online starter has only the files that differ from the other's. */
function makeOnline(folder) {
  fs.cpSync(join(PACKAGE, 'starter-online'), folder, { recursive: true });
  const manifest = readManifest(folder);
  const { peerDependencies } = readManifest();
  for (const name of COLYSEUS) manifest.dependencies[name] = peerDependencies[name];
  // Vite's preview has no match server.
  writeManifest(folder, {
    ...manifest,
    scripts: { ...manifest.scripts, preview: undefined, serve: 'node dist-server/server.js' },
  });
}

function writeProject(folder, title, tarball, online) {
  fs.cpSync(join(PACKAGE, 'starter'), folder, { recursive: true });
  if (online) makeOnline(folder);
  // npm leaves a file with the real name out of a package.
  fs.renameSync(join(folder, 'gitignore'), join(folder, '.gitignore'));
  const vendored = `vendor/${basename(tarball)}`;
  fs.cpSync(tarball, join(folder, vendored));
  writeManifest(folder, {
    ...readManifest(folder),
    name: packageName(title),
    dependencies: { ...readManifest(folder).dependencies, 'tandem-engine': `file:${vendored}` },
  });
  // Character references are plain text in HTML and in Markdown alike.
  const text = title.replace(/[&<>*_`[\]#\\~\p{Cc}]/gu, (character) => `&#${character.codePointAt(0)};`);
  for (const file of ['index.html', 'README.md'].map((name) => join(folder, name))) {
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').split(TITLE).join(text));
  }
}

/** Copies what is in one folder into another, and takes it all back if a part fails. */
function deliver(from, to) {
  refuseToOverwrite(to);
  const firstMade = fs.mkdirSync(to, { recursive: true });
  const names = fs.readdirSync(from);
  try {
    for (const name of names) fs.cpSync(join(from, name), join(to, name), { recursive: true });
  } catch (error) {
    const written = firstMade ? [firstMade] : names.map((name) => join(to, name));
    for (const path of written) fs.rmSync(path, { recursive: true, force: true });
    throw error;
  }
}

/** Writes the starter into a new or empty folder, with its own copy of Tandem, which is on no registry. */
export async function createGame(path, { online = false } = {}) {
  const folder = resolve(path);
  refuseToOverwrite(folder);
  if (!fs.existsSync(join(PACKAGE, 'dist/types/index.d.ts')))
    throw new Error(`Tandem is not built yet. Run "npm ci" in ${PACKAGE} first.`);
  const scratch = fs.mkdtempSync(join(tmpdir(), 'tandem-create-'));
  try {
    const project = join(scratch, 'project');
    writeProject(project, basename(folder), await packEngine(join(scratch, 'engine')), online);
    deliver(project, folder);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
