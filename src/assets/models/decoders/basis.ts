// Binomial's transcoder has no package of its own. The build takes it from three.js, which games need not install.
import script from 'three/examples/jsm/libs/basis/basis_transcoder.js?raw';
import wasm from 'three/examples/jsm/libs/basis/basis_transcoder.wasm?url&inline';
import { bytesOfDataUrl } from './data-url';

export interface Ktx2File {
  isValid(): boolean;
  isUASTC(): boolean;
  getHasAlpha(): boolean;
  startTranscoding(): boolean;
  getImageTranscodedSizeInBytes(level: number, layer: number, face: number, format: number): number;
  transcodeImage(
    ...args: [
      into: Uint8Array,
      level: number,
      layer: number,
      face: number,
      format: number,
      flags: number,
      firstChannel: number,
      secondChannel: number,
    ]
  ): boolean;
  close(): void;
  delete(): void;
}

interface Basis {
  readonly KTX2File: new (bytes: Uint8Array) => Ktx2File;
  initializeBasis(): void;
}

let started: Promise<Basis> | undefined;

export function startBasis(): Promise<Basis> {
  return (started ??= start());
}

async function start(): Promise<Basis> {
  // It is a classic script, which exports nothing. Without `process`, it does not look for Node's modules.
  const create = new Function('process', `${script}\nreturn BASIS;`)();
  const basis: Basis = await create({ wasmBinary: bytesOfDataUrl(wasm) });
  basis.initializeBasis();
  return basis;
}
