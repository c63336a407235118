/** Without those that look alike, such as O and 0. There are 32, so that every one is as likely. */
const LETTERS = 'ABCDEFGHJKLMNPQRSTUVWXYZ23456789';
const LENGTH = 6;

/** A code for a new private room: one of a thousand million. */
export function createRoomCode(): string {
  return Array.from(
    crypto.getRandomValues(new Uint8Array(LENGTH)),
    (byte) => LETTERS[byte % LETTERS.length],
  ).join('');
}

/** A code as a server knows it, however it was typed, or undefined if it cannot be one. */
export function readRoomCode(typed: string): string | undefined {
  const code = typed.replace(/\s/g, '').toUpperCase();
  return /^[A-Z\d_-]{1,32}$/.test(code) ? code : undefined;
}
