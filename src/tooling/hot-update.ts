import { basename } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { DevEnvironment, EnvironmentModuleNode, HotUpdateOptions } from 'vite';
import type { Change } from '../frame/hot-change';
import { ENGINE_FOLDER } from './module-ids';

/** Tells the pages of a saved file. It returns no modules if the games take care of it, so that Vite does not reload. */
export async function relayChange(
  environment: DevEnvironment,
  { file, modules, timestamp, read, type }: HotUpdateOptions,
  workerEntries: ReadonlySet<string>,
): Promise<[] | undefined> {
  const { moduleGraph, hot } = environment;
  const reached = new Set<EnvironmentModuleNode>(modules);
  const entries = new Set<string>();
  let reachesPage = false;
  for (const module of reached) {
    // A second copy of the engine would know nothing of the running world.
    if (module.file?.startsWith(ENGINE_FOLDER)) return undefined;
    if (workerEntries.has(module.file!)) entries.add(module.file!);
    else if (module.importers.size) for (const importer of module.importers) reached.add(importer);
    else reachesPage ||= module.type === 'js';
  }
  // An editor may empty a file before it writes it, and this waits for the text.
  if (type !== 'delete' && entries.size) await read();

  const change: Change = { file: basename(file), timestamp, entries: [...entries], reachesPage };
  const seen = new Set<EnvironmentModuleNode>();
  if (entries.size) {
    for (const module of modules) moduleGraph.invalidateModule(module, seen, timestamp, true);
    for (const { url } of modules.filter((module) => module.type === 'js')) {
      await environment.transformRequest(url).catch((error: Error & { frame?: string }) => {
        change.error = stripVTControlCharacters(`${error.message}\n${error.frame ?? ''}`).trim();
      });
    }
  }
  hot.send({ type: 'custom', event: 'tandem:change', data: change });
  return entries.size ? [] : undefined;
}
