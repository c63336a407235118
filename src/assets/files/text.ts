import { messageOf } from '../../errors';

const MAX_TEXT_BYTES = 64 * 1024 * 1024;

export function decodeText(bytes: Uint8Array, encoding = 'utf-8', fatal = true): string {
  if (bytes.length > MAX_TEXT_BYTES) {
    throw new Error('it is larger than the limit of 64 MB. Split it, or compress its layers.');
  }
  try {
    return new TextDecoder(encoding, { fatal }).decode(bytes);
  } catch (cause) {
    throw new Error('it is not text in UTF-8. Check that it is the right file, and save it as UTF-8.', {
      cause,
    });
  }
}

/** XML may be in UTF-16 if it starts with a byte order mark, and Adobe's tools write it so. */
export function decodeXml(bytes: Uint8Array, { fatal = true } = {}): string {
  const mark = (bytes[0] << 8) | bytes[1];
  return decodeText(bytes, mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8', fatal);
}

export const isXml = (bytes: Uint8Array): boolean =>
  /^\s*</.test(decodeXml(bytes.subarray(0, 1024), { fatal: false }));

export const lineAt = (text: string, index: number): number => text.slice(0, index).split('\n').length;

/** V8 gives a position, or else quotes ten characters on each side of the fault. Other engines may give neither. */
function faultIndex(text: string, message: string): number {
  const [, token, isCut, quote] = /^Unexpected token '(.+?)', (\.\.\.)?"(.*)"/s.exec(message) ?? [];
  if (quote) return isCut ? text.indexOf(quote) + 10 : text.indexOf(token);
  return Number(/at position (\d+)/.exec(message)?.[1] ?? (message.includes('end of') ? text.length : -1));
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    const reason = messageOf(cause).replace(/\s+/g, ' ');
    const index = faultIndex(text, messageOf(cause));
    const place = index < 0 ? '' : ` at line ${lineAt(text, index)}`;
    throw new Error(`it is not valid JSON${place} (${reason}). Export it again, as UTF-8.`, { cause });
  }
}
