/** Keys that only one sort of JSON file has. Looking for them in the text lets a damaged file reach its own reader. */
const SIGNS: [type: string, sign: RegExp][] = [
  ['json', /"frame"\s*:\s*\{\s*"[xywh]"/],
  ['ldtk', /"defs"\s*:\s*\{/],
  ['world', /"type"\s*:\s*"world"/],
  ['tmj', /"(layers|tilesets)"\s*:\s*\[|"type"\s*:\s*"map"/],
  ['tj', /^\s*\{\s*"object"|"type"\s*:\s*"template"/],
  ['tsj', /"tilewidth"\s*:/],
  ['json', /"(frames|textures)"\s*:\s*[[{]/],
];
const XML_TYPES: Record<string, string> = {
  map: 'tmx',
  tileset: 'tsx',
  template: 'tx',
  TextureAtlas: 'xml',
  font: 'fnt',
  svg: 'svg',
};

/** A file's extension in lower case; or, where that does not tell, the one that its content calls for. */
export async function typeOf(name: string, url: string): Promise<string> {
  const extension = name.split('.').at(-1)!.toLowerCase();
  if (extension !== 'json' && extension !== 'xml') return extension;
  // Loading it will report the failure.
  const text = await fetch(url).then(
    (response) => response.text(),
    () => '',
  );
  if (extension === 'xml')
    return XML_TYPES[
      /<(map|tileset|template|TextureAtlas|font|svg)[\s>]/.exec(text.replaceAll('\0', ''))?.[1] ?? 'map'
    ];
  return SIGNS.find(([, sign]) => sign.test(text))?.[0] ?? 'data';
}
