import { XmlElement, parseXml } from '@rgrove/parse-xml';
import { messageOf } from '../../errors';
import { Fields, PLACE, type Raw } from '../files/fields';
import { lineAt } from '../files/text';
import { Budget, type Limited, MAX_DEPTH, checkDepth } from './limits';

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);
const LISTS = new Map([
  ['tileset', 'tilesets'],
  ['tile', 'tiles'],
  ['object', 'objects'],
]);

const COUNTED = new Map<string, Limited>([
  ['layer', 'layers'],
  ['imagelayer', 'layers'],
  ['group', 'layers'],
  ['tileset', 'tilesets'],
  ['chunk', 'chunks'],
  ['object', 'objects'],
  ['property', 'properties, points and animation frames'],
  ['frame', 'properties, points and animation frames'],
]);

/** Counts elements and points in the text, because a tree of millions of them takes seconds and gigabytes. */
function checkTagCounts(source: string): void {
  const budget = new Budget();
  const tags = new RegExp(
    `<(!--|!\\[CDATA\\[)|<(${[...COUNTED.keys()].join('|')})[\\s/>]|<(polygon|polyline)\\s[^<>]*`,
    'g',
  );
  let [name, start] = ['', 0];
  const place = new Fields({ [PLACE]: () => `<${name}> on line ${lineAt(source, start)}` });
  for (let match; (match = tags.exec(source));) {
    const [text, opener, counted, outline] = match;
    [name, start] = [counted ?? outline, match.index];
    if (opener) {
      tags.lastIndex = source.indexOf(opener === '!--' ? '-->' : ']]>', tags.lastIndex) + 1 || source.length;
    } else if (counted) budget.spend(COUNTED.get(counted)!, 1, place);
    else {
      for (let at = text.indexOf(','); at >= 0; at = text.indexOf(',', at + 1))
        budget.spend('properties, points and animation frames', 1, place);
    }
  }
}

const elementsIn = ({ children }: XmlElement): XmlElement[] =>
  children.filter((child) => child instanceof XmlElement);

/** Gives a TMX, TSX or TX file the shape of Tiled's JSON, so that one reader serves both. Values stay text. */
export function xmlAsJson(source: string): Raw {
  const text = source.trimStart();
  const skipped = source.length - text.length;

  function attributesOf(element: XmlElement, depth = 0): Raw {
    const place = (): string => `<${element.name}> on line ${lineAt(source, element.start + skipped)}`;
    const raw = { ...element.attributes, [PLACE]: place };
    if (depth > MAX_DEPTH) checkDepth(depth, new Fields(raw));
    return raw;
  }

  function property(element: XmlElement, depth: number): Raw {
    const raw = attributesOf(element, depth);
    const inner = elementsIn(element);
    if (raw.type === 'class')
      raw.members = inner.flatMap(elementsIn).map((item) => property(item, depth + 1));
    else if (raw.type === 'list') raw.value = inner.map((item) => property(item, depth + 1));
    else raw.value ??= element.text;
    return raw;
  }

  function cells(element: XmlElement): unknown {
    const tiles = elementsIn(element).filter(({ name }) => name === 'tile');
    return tiles.length ? tiles.map(({ attributes }) => attributes.gid ?? 0) : element.text;
  }

  function convert(element: XmlElement, depth: number): Raw {
    const raw = attributesOf(element, depth);
    const append = (key: string, item: Raw): void => {
      if (!Array.isArray(raw[key])) raw[key] = [];
      (raw[key] as Raw[]).push(item);
    };
    for (const child of elementsIn(element)) {
      const { name, attributes } = child;
      if (name === 'properties') {
        for (const item of elementsIn(child)) append(name, property(item, depth + 1));
      } else if (name === 'data') {
        const chunks = elementsIn(child).filter((chunk) => chunk.name === 'chunk');
        Object.assign(raw, { encoding: attributes.encoding, compression: attributes.compression });
        if (chunks.length)
          raw.chunks = chunks.map((chunk) => ({ ...attributesOf(chunk), data: cells(chunk) }));
        else raw.data = cells(child);
      } else if (name === 'image') {
        const embedded = child.text.replace(/\s/g, '');
        raw.image = attributes.source ?? (embedded && `data:;base64,${embedded}`);
        raw.transparentcolor = attributes.trans;
      } else if (name === 'animation') raw.animation = elementsIn(child).map((frame) => attributesOf(frame));
      else if (name === 'polygon' || name === 'polyline') {
        const pairs = (attributes.points ?? '').split(/\s+/).filter(Boolean);
        const { [PLACE]: place } = attributesOf(child);
        raw[name] = pairs.map((pair) => {
          const [x, ...y] = pair.split(',');
          return { x, y: y.join(), [PLACE]: place };
        });
      } else if (name === 'ellipse' || name === 'point' || name === 'capsule') raw[name] = true;
      else if (name === 'text') raw.text = { ...attributesOf(child), text: child.text };
      else if (name === 'tileoffset' || name === 'grid') raw[name] = attributesOf(child);
      else if (LAYER_TYPES.has(name) || LISTS.has(name)) {
        const converted = convert(child, depth + 1);
        if (element.name === 'template' || element.name === 'tile') raw[name] = converted;
        else if (LISTS.has(name)) append(LISTS.get(name)!, converted);
        else append('layers', { ...converted, type: LAYER_TYPES.get(name) });
      }
    }
    return raw;
  }

  checkTagCounts(source);
  const root = parse(text);
  return { ...convert(root, 0), type: root.name };
}

function parse(text: string): XmlElement {
  try {
    return parseXml(text, { includeOffsets: true }).root!;
  } catch (cause) {
    // The parser recurses, so what is not one of its own errors is a full stack.
    const problem =
      (cause as Error).name === 'XmlError'
        ? `it is not valid XML: ${messageOf(cause).split('\n')[0]}. Correct it, or save it again in Tiled.`
        : `its elements nest deeper than the limit of ${MAX_DEPTH} levels. Flatten it.`;
    throw new Error(problem, { cause });
  }
}
