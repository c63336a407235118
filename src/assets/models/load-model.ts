import { LinkedFiles, type Transcoder } from '../files/linked-files';
import type { NamedMaterial } from '../model-parts';
import type { FileSource, LoadContext } from '../source';
import type { ModelContent, ModelData } from './model-data';
import { ModelFiles } from './model-files';

export interface LoadOptions {
  /** Buffers, textures and material libraries that do not lie where the model says, by their paths or names. */
  readonly files?: Readonly<Record<string, FileSource>>;
  /** Loads the model without a texture or material library that cannot be read, with a warning. */
  readonly allowMissing?: boolean;
  /** The name or number of a glTF file's scene. By default, the one that the file marks. */
  readonly scene?: string | number;
}

const KTX2_SIGNATURE = [0xab, 0x4b, 0x54, 0x58, 0x20, 0x32, 0x30, 0xbb];

/** Goes by the content, since a URL need not end in an extension. Each reader is downloaded when first needed. */
export async function loadModel(
  bytes: Uint8Array,
  context: LoadContext,
  file: FileSource,
  options: LoadOptions,
): Promise<ModelData> {
  const transcode: Transcoder = (image, settings) =>
    KTX2_SIGNATURE.every((byte, i) => image[i] === byte)
      ? import('./decoders/ktx2').then(async ({ transcodeKtx2 }) =>
          transcodeKtx2(image, settings, await context.gpuExtensions?.()),
        )
      : undefined;
  const files = new ModelFiles(
    new LinkedFiles(context, file, options.files, transcode),
    options.allowMissing,
  );
  const start = new TextDecoder().decode(bytes.subarray(0, 1024));
  if (start.startsWith('version https://git-lfs')) {
    throw new Error('it is a Git LFS pointer, not the model itself. Run `git lfs pull`.');
  }
  const content = /^(glTF|\s*\{)/.test(start)
    ? await (await import('./gltf/read-gltf')).readGltf(bytes, files, options.scene)
    : await (await import('./obj/read-obj')).readObj(bytes, files);
  const warnings = files.listWarnings();
  for (const warning of warnings) console.warn(`The model "${context.name}": ${warning}`);
  const extras = { meshes: new Map(), materials: new Map(), animations: new Map() };
  return { variants: [], extras, ...content, materials: listMaterials(content), warnings };
}

function listMaterials({ parts }: ModelContent): ModelData['materials'] {
  const all = parts.flatMap((part): NamedMaterial[] => [part, ...(part.variants?.values() ?? [])]);
  return new Map(all.map(({ materialName, material }) => [materialName, material]));
}
