import { MAP_NAMES, type Material, type TextureMap } from '../../frame/features/material';
import { packColor } from '../../math/color';
import type { Rgb } from '../../math/linear-color';
import { buildFinish } from '../finish';
import { type MapImage, type MaterialOptions, buildMaterial } from '../material';

const UNMOVED: TextureMap['transform'] = [1, 0, 0, 0, 1, 0];

/** A file's material with some of the options of `pbr`, `phong` or `unlit` in place of its own values. */
export function changeMaterial(
  base: Material,
  options: MaterialOptions,
  textureOf: (image: MapImage) => number,
): Material {
  const built = buildMaterial({ shading: base.shading, options }, textureOf);
  const given = Object.keys(options).filter(
    (key) => key in built && options[key as keyof MaterialOptions] !== undefined,
  );
  const taken = Object.fromEntries(given.map((key) => [key, built[key as keyof Material]]));
  const opacity = (options.opacity ?? base.opacity) * ((packColor(options.color ?? 'white') >>> 24) / 255);
  const blends = opacity < Math.min(base.opacity, 1) || options.blend;
  const keepsGlow = options.emissive === undefined && !(options.emissiveMap && !base.emissive.some(Boolean));
  return {
    ...base,
    ...taken,
    ...buildFinish(options, base),
    opacity,
    alphaMode: options.alphaMode ?? (blends ? 'blend' : base.alphaMode),
    emissive: keepsGlow
      ? (base.emissive.map((part) => part * (options.emissiveIntensity ?? 1)) as unknown as Rgb)
      : built.emissive,
    maps: changeMaps(base, built, options),
  };
}

/** A new image lies as the one that it replaces did. */
function changeMaps(base: Material, built: Material, options: MaterialOptions): Material['maps'] {
  const { uvScale: [width, height] = [1, 1], uvOffset: [x, y] = [0, 0] } = options;
  const maps = { ...base.maps };
  for (const name of MAP_NAMES) {
    const texture = (options[`${name}Map`] === undefined ? base : built).maps[name]?.texture;
    const { uvSet = 0, transform: [a, b, c, d, e, f] = UNMOVED } = base.maps[name] ?? {};
    const transform = [a * width, b * width, c * width + x, d * height, e * height, f * height + y] as const;
    if (texture) maps[name] = { texture, uvSet, transform };
    else delete maps[name];
  }
  return maps;
}
