import { describe } from '../../../errors';
import {
  DEFAULT_MATERIAL,
  type MapName,
  type Material,
  type TextureMap,
} from '../../../frame/features/material';
import { type Rgb, toLinear } from '../../../math/linear-color';
import { clamp } from '../../../math/scalar';
import { allInOrder } from '../../files/all-in-order';
import { fileNameOf, folderOf, isAddress, portablePath } from '../../files/paths';
import type { ModelFiles } from '../model-files';
import { type Statement, statements, toNumber, wordsOf } from './statements';

export interface MtlEntry {
  /** The library's path from the model. */
  readonly library: string;
  /** Blender writes colours in linear light, and normal maps as bump maps. */
  readonly fromBlender: boolean;
  readonly settings: Map<string, Statement>;
}

interface MapStatement {
  readonly path: string;
  readonly options: ReadonlyMap<string, string[]>;
}

/** OBJ cannot say which side of a face is meant, and modelling programs show both. */
export const PLAIN_MATERIAL: Material = { ...DEFAULT_MATERIAL, doubleSided: true };

export function parseMtl(text: string, library: string): Map<string, MtlEntry> {
  const entries = new Map<string, MtlEntry>();
  const fromBlender = /^#.{0,9}Blender/m.test(text.slice(0, 200));
  let settings: MtlEntry['settings'] | undefined;
  for (const statement of statements(text)) {
    if (statement.keyword !== 'newmtl') settings?.set(statement.keyword, statement);
    else entries.set(statement.rest, { library, fromBlender, settings: (settings = new Map()) });
  }
  return entries;
}

const OPTION =
  /(?:^|\s)-(?:(o|s|t|mm)((?:\s+[-+]?[\d.][\d.,e+-]*(?=\s|$)){1,3})|(bm|clamp|blend[uv]|boost|cc|texres|imfchan|type|colorspace)\s+(\S+))/gi;

/** Options may come before or after the file's name, which may have spaces. */
function parseMap(statement: Statement | undefined): MapStatement | undefined {
  const options = new Map<string, string[]>();
  const name = statement?.rest.replace(
    OPTION,
    (_, list?: string, numbers?: string, single?: string, value?: string) => {
      options.set((list ?? single)!.toLowerCase(), wordsOf((numbers ?? value)!));
      return '';
    },
  );
  const path = portablePath(
    (name ?? '')
      .replace(/(\.\w{2,4}"?)\s+#.*/, '$1')
      .trim()
      .replace(/^"(.*)"$/, '$1'),
  );
  // Blender writes a lone dot for an image that was never saved.
  return path && path !== '.' ? { path, options } : undefined;
}

export async function buildMtlMaterial(entry: MtlEntry, files: ModelFiles): Promise<Material> {
  const { settings, library, fromBlender } = entry;
  const numbers = (keyword: string): number[] | undefined => {
    const statement = settings.get(keyword);
    const words = wordsOf(statement?.rest ?? '').filter((word) => !/^(-halo|xyz)$/i.test(word));
    if (!words.length || words[0] === 'spectral') return undefined;
    const values = words.slice(0, 3).map(toNumber);
    if (!values.some(Number.isNaN)) return values;
    throw new Error(
      `line ${statement!.line} of ${library} has ${describe(statement!.rest)} where numbers belong. Mend the line, or export the model again.`,
    );
  };
  const number = (keyword: string): number | undefined => numbers(keyword)?.[0];
  const color = (keyword: string, map: MapStatement | undefined, otherwise: number): Rgb => {
    const [red = map ? 1 : otherwise, green = red, blue = red] = numbers(keyword) ?? [];
    // Maya and others write black for a colour that a map replaces.
    if (map && !red && !green && !blue) return [1, 1, 1];
    return [red, green, blue].map((part) =>
      fromBlender || part > 1 ? part : toLinear(Math.max(part, 0)),
    ) as Rgb;
  };
  const map = (keyword: string): MapStatement | undefined => parseMap(settings.get(keyword));

  const isPbr = ['pr', 'pm', 'map_pr', 'map_pm'].some((keyword) => settings.has(keyword));
  const [bump, alpha, metal, rough] = [
    map('map_bump') ?? map('bump'),
    map('map_d'),
    map('map_pm'),
    map('map_pr'),
  ];
  const bumpIsNormal = bump && (fromBlender || /norm|nrm|ddn|[-_ ]n(or)?[-_.]/i.test(fileNameOf(bump.path)));
  const isPacked = !!rough && metal?.path === rough.path;
  const metallic = number('pm') ?? (isPacked ? 1 : 0);
  const wanted: Partial<Record<MapName, MapStatement>> = {
    color: map('map_kd'),
    emissive: map('map_ke'),
    specular: isPbr ? undefined : map('map_ks'),
    normal: map('norm') ?? map('map_kn') ?? (bumpIsNormal ? bump : undefined),
    // One image serves both here, so a grey one for roughness would also take away metal.
    metalRoughness: isPacked || !metallic ? rough : undefined,
  };
  const paths = Object.values(wanted).map((used) => used?.path);
  for (const [kind, other] of Object.entries({ bump, opacity: alpha, metal, roughness: rough })) {
    if (other && !paths.includes(other.path))
      files.warn(`Its ${kind} map ${other.path} is left out. Export the model as glTF to keep it.`);
  }
  const loaded = await allInOrder(
    Object.entries(wanted).map(
      async ([name, source]) => [name, source && (await loadMap(name, source, library, files))] as const,
    ),
  );

  // Some exporters mean opacity by Tr, and none means to export what cannot be seen.
  const opacity = clamp(number('d') ?? (1 - (number('tr') ?? 0) || 1), 0, 1);
  const isCutOut = alpha && alpha.path === wanted.color?.path;
  return {
    ...PLAIN_MATERIAL,
    shading: isPbr ? 'pbr' : 'phong',
    color: color('kd', wanted.color, 0.8),
    emissive: color('ke', wanted.emissive, 0),
    // Models 0 and 1 have no highlight, and an exponent of 0 would spread one over the whole surface.
    specular: (number('illum') ?? 2) < 2 || number('ns') === 0 ? [0, 0, 0] : color('ks', wanted.specular, 0),
    shininess: Math.max(number('ns') ?? DEFAULT_MATERIAL.shininess, 1),
    metallic: clamp(metallic, 0, 1),
    roughness: wanted.metalRoughness ? 1 : clamp(number('pr') ?? DEFAULT_MATERIAL.roughness, 0, 1),
    normalScale: option(wanted.normal, 'bm', 0, 1),
    opacity,
    alphaMode: opacity < 1 ? 'blend' : isCutOut ? 'mask' : 'opaque',
    maps: Object.fromEntries(loaded.filter(([, made]) => made?.texture)),
  };
}

function option(map: MapStatement | undefined, name: string, index: number, otherwise: number): number {
  const value = toNumber(map?.options.get(name)?.[index]);
  return Number.isNaN(value) ? otherwise : value;
}

async function loadMap(
  name: string,
  map: MapStatement,
  library: string,
  files: ModelFiles,
): Promise<TextureMap> {
  const beside = folderOf(library) + fileNameOf(map.path);
  const path = isAddress(map.path)
    ? map.path
    : map.path.startsWith('/')
      ? beside
      : folderOf(library) + map.path;
  const [width, height] = [0, 1].map((axis) => option(map, 's', axis, 1));
  const [x, y] = [0, 1].map((axis) => option(map, 'o', axis, 0));
  // Paths count from the library, from the model, or from a folder that did not come along.
  const texture = await files.texture(path, () => files.read(path, map.path.replace(/^\/+/, ''), beside), {
    content: name === 'normal' || name === 'metalRoughness' ? 'data' : 'surface',
    filter: 'linear',
    mipmaps: true,
    wrap: map.options.get('clamp')?.[0] === 'on' ? 'clamp' : 'repeat',
  });
  return { texture, uvSet: 0, transform: [width, 0, x, 0, height, 1 - height - y] };
}
