import { describe, messageOf } from '../../errors';
import { Fields } from '../files/fields';
import { decodeText, parseJson } from '../files/text';

type Kind = 'map' | 'tileset' | 'template' | 'world';

const SIGNS: Record<Kind, string[]> = {
  map: ['layers'],
  tileset: ['tilewidth', 'tiles'],
  template: ['object'],
  world: ['maps', 'patterns'],
};

/** Parses a file as XML or JSON, by its content. `path` is empty for the asset's own file. */
export async function parseDocument(bytes: Uint8Array, path = ''): Promise<Fields> {
  let raw: unknown;
  try {
    const text = decodeText(bytes);
    raw = /^\s*</.test(text) ? (await import('./xml')).xmlAsJson(text) : parseJson(text);
  } catch (cause) {
    throw path ? new Error(`it needs ${path}, but ${messageOf(cause)}`, { cause }) : cause;
  }
  return new Fields(raw, path);
}

/** Parses one of Tiled's files. */
export async function openDocument(bytes: Uint8Array, kind: Kind, path = ''): Promise<Fields> {
  const document = await parseDocument(bytes, path);
  if (document.has('defs'))
    document.fail(`there is an LDtk project, not a Tiled ${kind}`, 'Load it with ldtk().');
  const type = document.text('type', SIGNS[kind].some((key) => document.has(key)) ? kind : '');
  if (type.trim().toLowerCase() === kind) return document;
  return document.fail(
    `there is ${type ? `a ${describe(type)}, not a` : 'no'} Tiled ${kind}`,
    type === 'world' && !path ? 'Load it with tiledWorld().' : 'Check the path.',
  );
}
