import { MkvOutputFormat, NullTarget, Output } from 'mediabunny';

/**
 * mediabunny repairs the faults of browsers' encoders only in its own sources, and those run only in an output.
 * This output takes every codec and keeps nothing: the packets are taken from the source's `onEncodedPacket`.
 */
export function discardingOutput(): Output {
  return new Output({ format: new MkvOutputFormat({ appendOnly: true }), target: new NullTarget() });
}
