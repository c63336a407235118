import { messageOf } from '../../../errors';

/** Waits for a decoder's download. Its failure is no fault of the model, and must not read as one. */
export function fetchDecoder<Decoder>(name: string, download: Promise<Decoder>): Promise<Decoder> {
  return download.catch((cause: unknown) => {
    throw new Error(
      `the ${name} decoder did not start (${messageOf(cause)}). Check that the whole build is published, ` +
        'and that no Content Security Policy forbids it.',
      { cause },
    );
  });
}
