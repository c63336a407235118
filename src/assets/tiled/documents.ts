import { describe, messageOf } from '../../errors';
import { Fields } from '../files/fields';
import { decodeText, parseJson } from '../files/text';

type Kind = 'map' | 'tileset' | 'template';

const SIGNS: Record<Kind, string[]> = {
  map: ['layers'],
  tileset: ['tilewidth', 'tiles'],
  template: ['object'],
};

/** Parses one of Tiled's files, XML or JSON by its content. `path` is empty for the map itself. */
export async function openDocument(bytes: Uint8Array, kind: Kind, path = ''): Promise<Fields> {
  let raw: unknown;
  try {
    const text = decodeText(bytes);
    raw = /^\s*</.test(text) ? (await import('./xml')).xmlAsJson(text) : parseJson(text);
  } catch (cause) {
    throw path ? new Error(`it needs ${path}, but ${messageOf(cause)}`, { cause }) : cause;
  }
  const document = new Fields(raw, path);
  const type = document.text('type', SIGNS[kind].some((key) => document.has(key)) ? kind : '');
  if (type === kind) return document;
  return document.fail(
    `there is ${type ? `a ${describe(type)}, not a` : 'no'} Tiled ${kind}`,
    'Check the path.',
  );
}
