import { TandemError, messageOf } from '../../errors';
import { hasFinish } from '../../frame/features/finish';
import type { MeshSpan } from '../../frame/features/meshes';
import type { Picture, Span } from '../../frame/frame';

/** There once any picture has had a material with a finish. */
export let finishes: typeof import('./finishes') | undefined;

const needsFinishes = (span: Span): boolean =>
  span.renderer === 'meshes'
    ? hasFinish((span as MeshSpan).material ?? {})
    : !!span.inner?.some(needsFinishes);

/** Downloads the code for finishes, if this picture is the first to need it. */
export function loadFinishes({ cameras }: Picture): Promise<void> | undefined {
  if (finishes || !cameras.some(({ spans }) => spans.some(needsFinishes))) return undefined;
  return import('./finishes').then(
    (loaded) => void (finishes = loaded),
    (cause: unknown) => {
      throw new TandemError(
        'graphics',
        `The shaders for glass, clearcoat and sheen did not load (${messageOf(cause)}). ` +
          'Check the connection, and that the whole build is published.',
        { cause },
      );
    },
  );
}
