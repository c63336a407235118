import { workerTools } from '../../../workers/game-server';

/** Lets this worker answer the inspector. The code for that loads when the inspector opens. */
export function allowInspector(): void {
  workerTools.set('inspector', async (server) => new (await import('./probe')).Probe(server));
}
