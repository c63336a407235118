import { TandemError, describe, notLoaded } from '../../errors';
import type { Picture, Span } from '../../frame/frame';
import type { Renderer, RendererType } from './renderer';

/** A renderer that is still to be downloaded, and what the page must know of it beforehand. */
export interface OnDemandOptions extends Pick<RendererType, 'name' | 'spatial'> {
  /** Imports the renderer. */
  readonly load: () => Promise<RendererType>;
}

/**
 * Stands in for a renderer in `start({ renderers })`, and downloads it for the first frame that uses it. The game
 * waits meanwhile, so no frame is drawn without it.
 */
export function onDemand({ name, spatial = false, load }: OnDemandOptions): RendererType {
  let loaded: RendererType | undefined;
  const isOwn = ({ renderer, inner }: Pick<Span, 'renderer' | 'inner'>): boolean =>
    renderer === name || !!inner?.some(isOwn);
  const needsIt = ({ cameras, uploads }: Picture): boolean =>
    uploads.some(isOwn) || cameras.some(({ spans, drawnBy }) => drawnBy === name || spans.some(isOwn));

  async function download(): Promise<void> {
    const type = await load().catch((cause: unknown) => {
      throw new TandemError('graphics', notLoaded(`The renderer "${name}"`, cause), { cause });
    });
    if (type?.name !== name || !!type.spatial !== spatial) {
      throw new TandemError(
        'usage',
        `onDemand() was told of "${name}" with spatial: ${spatial}, but loaded ${describe(type?.name)} with ` +
          `spatial: ${!!type?.spatial}. Make the two agree.`,
      );
    }
    loaded = type;
  }

  return {
    name,
    spatial,
    prepare: (picture) =>
      !loaded && needsIt(picture)
        ? download().then(() => loaded!.prepare?.(picture))
        : loaded?.prepare?.(picture),
    get lookAhead() {
      return loaded?.lookAhead;
    },
    create(device) {
      // After a lost context, some renderers must be there before any frame asks for them.
      let renderer = loaded?.create(device);
      const real = (): Renderer => (renderer ??= loaded!.create(device));
      return {
        get plainVariant() {
          return loaded && real().plainVariant;
        },
        draw: (spans, pass) => real().draw(spans, pass),
        upload: (data) => real().upload?.(data),
        drawCamera: (...args) => real().drawCamera!(...args),
        endFrame: () => renderer?.endFrame?.(),
        restore: () => renderer?.restore?.(),
        release: (id) => renderer?.release?.(id),
        destroy: () => renderer?.destroy(),
      };
    },
  };
}
