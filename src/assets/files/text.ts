import { messageOf } from '../../errors';

const MAX_TEXT_BYTES = 64 * 1024 * 1024;

export function decodeText(bytes: Uint8Array): string {
  if (bytes.length > MAX_TEXT_BYTES) {
    throw new Error('it is larger than the limit of 64 MB. Split it, or compress its layers.');
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error('it is not text in UTF-8. Check that it is the right file, and save it as UTF-8.', {
      cause,
    });
  }
}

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
