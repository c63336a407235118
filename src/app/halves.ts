import { TandemError, notLoaded, usageError } from '../errors';
import type { RendererType } from '../render/core/renderer';
import type { WantedHalf } from '../workers/protocol';
import { unlessAborted } from './abort';
import type { Extra } from './extra';
import type { HalfModules, StartOptions } from './options';

export interface Halves {
  readonly renderers: RendererType[];
  readonly extras: Extra[];
}

/** The page's halves of the game's plugins: those that `start` was given, and any others that can be fetched. */
export async function gatherHalves(
  options: StartOptions,
  wanted: readonly WantedHalf[],
  signal: AbortSignal,
): Promise<Halves> {
  const halves = { renderers: [...(options.renderers ?? [])], extras: [...(options.extras ?? [])] };
  const isGiven = ({ name, params }: WantedHalf): boolean =>
    [...halves.renderers, ...halves.extras].some((half) => half.name === name) ||
    params.some((key) => key in (options.params ?? {}));
  const missing = wanted.filter((half) => !isGiven(half));
  signal.throwIfAborted();
  const fetching = Promise.all(missing.map((half) => fetchHalf(half, options.halves)));
  // Nothing can cancel an import, but start() need not wait for it.
  for (const half of await unlessAborted(fetching, signal)) {
    if (half && 'create' in half) halves.renderers.push(half);
    else if (half) halves.extras.push(half);
  }
  return halves;
}

async function fetchHalf(
  half: WantedHalf,
  known: HalfModules | undefined,
): Promise<RendererType | Extra | undefined> {
  const load = known?.modules[half.module];
  if (!load) {
    // The worker refuses to start without a renderer. A half that only gives parameters would be missed in silence.
    if (process.env.NODE_ENV !== 'production' && half.params.length) {
      console.warn(
        `The game has ${half.name}(), but the page lacks its half. Add \`extras: [${half.export}(…)]\` to start(), from '${half.module}'.`,
      );
    }
    return undefined;
  }
  const module = await load().catch((cause: unknown) => {
    throw new TandemError('asset', notLoaded(`The page's half of ${half.name}()`, cause), { cause });
  });
  const found = module[half.export] as RendererType | ((argument: unknown) => Extra) | undefined;
  if (!found)
    throw usageError(`${half.module} exports no "${half.export}". Correct the \`page\` of ${half.name}().`);
  return typeof found === 'function' ? found(half.argument ?? known.project) : found;
}
