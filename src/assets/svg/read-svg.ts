import { describe } from '../../errors';
import type { Size } from '../../frame/media';
import type { Fields } from '../files/fields';
import { decodeXml } from '../files/text';
import { XmlFile } from '../files/xml';

/** CSS pixels in each unit. */
const UNITS: Record<string, number> = {
  '': 1,
  px: 1,
  in: 96,
  cm: 96 / 2.54,
  mm: 96 / 25.4,
  pt: 4 / 3,
  pc: 16,
  em: 16,
  rem: 16,
};
/** The elements that show what their `href` leads to. */
const EMBEDDING = /^(\w+:)?(image|use|feImage)$/;
const NAMESPACES = { xmlns: 'http://www.w3.org/2000/svg', 'xmlns:xlink': 'http://www.w3.org/1999/xlink' };

/** Checks an SVG file, and rewrites it to have the wanted size. Browsers differ on a file that lacks a size or a `viewBox`. */
export function readSvg(bytes: Uint8Array, wanted: Partial<Size>): Size & { markup: string } {
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) throw new Error('it is compressed. Save it as plain SVG.');
  const text = decodeXml(bytes);
  // Illustrator declares entities of its own, which the browser resolves.
  const xml = new XmlFile(text, { ignoreUndefinedEntities: text.includes('<!ENTITY') });
  const root = xml.fieldsOf(xml.root);
  if (!/^(\w+:)?svg$/.test(xml.root.name)) root.fail('there is no <svg>', 'Check the path.');
  for (const element of xml.elements()) {
    const link = (element.attributes.href ?? element.attributes['xlink:href'] ?? '').trim();
    if (!EMBEDDING.test(element.name) || /^(#|data:|$)/i.test(link)) continue;
    xml
      .fieldsOf(element)
      .fail(
        `there is a link to ${describe(link)}, which would not be fetched`,
        'Embed it when you export the file.',
      );
  }

  const viewBox = readViewBox(root);
  const stated = { width: readLength(root, 'width'), height: readLength(root, 'height') };
  const own = complete(stated, viewBox) ?? viewBox;
  if (!own) root.fail('there is neither a viewBox nor a width and a height', 'Add a viewBox.');
  const exact = complete(wanted, own!) ?? own!;
  const [width, height] = [exact.width, exact.height].map((side) => Math.max(1, Math.round(side)));

  const style = `${root.text('style', '')};width:${width}px;height:${height}px;max-width:none;max-height:none`;
  const changes: Record<string, string | number> = {
    width,
    height,
    style: style.replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`),
  };
  if (!viewBox) changes.viewBox = `0 0 ${own!.width} ${own!.height}`;
  // Markup that was copied out of a web page has none.
  for (const [key, value] of Object.entries(NAMESPACES)) if (!root.has(key)) changes[key] = value;
  const markup = withAttributes(text, xml.startOf(xml.root) + 1 + xml.root.name.length, changes);
  // The declaration may name an encoding that the text is no longer in.
  return { width, height, markup: markup.replace(/^\s*(<\?xml\s[^>]*>)?/, '') };
}

/** Works out a missing side from the proportions of `shape`. */
function complete({ width, height }: Partial<Size>, shape: Size | undefined): Size | undefined {
  if (width && height) return { width, height };
  if (shape && width) return { width, height: (width * shape.height) / shape.width };
  return shape && height ? { width: (height * shape.width) / shape.height, height } : undefined;
}

/** Undefined for a length that depends on the surroundings, such as `100%`. */
function readLength(root: Fields, key: string): number | undefined {
  const [, number, unit] =
    /^([\d.]+(?:e[-+]?\d+)?)([a-z]*)$/.exec(root.text(key, '').trim().toLowerCase()) ?? [];
  const length = Number(number) * UNITS[unit];
  return length > 0 && length < Infinity ? length : undefined;
}

function readViewBox(root: Fields): Size | undefined {
  const written = root.text('viewBox', '').trim();
  if (!written) return undefined;
  const numbers = written.split(/[\s,]+/).map(Number);
  const [, , width, height] = numbers;
  if (numbers.length === 4 && numbers.every(Number.isFinite) && width > 0 && height > 0)
    return { width, height };
  return root.fail(
    `"viewBox" is ${describe(written)}, but must be four numbers, of which the last two are above 0`,
  );
}

/** `start` is just after an element's name. Its other attributes stay as they were written, entities and all. */
function withAttributes(text: string, start: number, changes: Record<string, string | number>): string {
  const attribute = /\s+([^\s=]+)\s*=\s*("[^"]*"|'[^']*')/y;
  let written = '';
  let end = (attribute.lastIndex = start);
  for (let match; text[end] !== '>' && (match = attribute.exec(text)); end = attribute.lastIndex) {
    if (/^[/>]/.test(match[1])) break;
    if (!Object.hasOwn(changes, match[1])) written += match[0];
  }
  for (const [key, value] of Object.entries(changes)) written += ` ${key}="${value}"`;
  return text.slice(0, start) + written + text.slice(end);
}
