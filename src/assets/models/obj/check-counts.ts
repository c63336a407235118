import { checkLimit } from '../limits';

const [LF, CR, SPACE, HASH, BACKSLASH] = [...'\n\r #\\'].map((letter) => letter.charCodeAt(0));
const LOWER_CASE = 0x20;

/** The last four letters of a keyword as a number, so that no line needs a string. */
const codeOf = (keyword: string): number =>
  [...keyword].reduce((code, letter) => (code << 8) | letter.charCodeAt(0), 0);
const [F, FO, L, P, V, VT, VN, O, G, USEMTL] = ['f', 'fo', 'l', 'p', 'v', 'vt', 'vn', 'o', 'g', 'usemtl'].map(
  codeOf,
);

/** Refuses an OBJ file that is past a limit, from one pass over its bytes. Parsing it takes many times as long. */
export function checkCounts(bytes: Uint8Array): void {
  const { length } = bytes;
  const decoder = new TextDecoder();
  const batches = new Set<string>();
  let [corners, positions, uvs, normals] = [0, 0, 0, 0];
  let [object, group, material] = ['', '', ''];
  // The keyword of the last element since one of those three changed.
  let batchKeyword = 0;

  for (let at = 0; at < length;) {
    while (at < length && bytes[at] <= SPACE) at++;
    let keyword = 0;
    while (at < length && bytes[at] > SPACE) keyword = (keyword << 8) | bytes[at++] | LOWER_CASE;
    const start = at;
    const least = keyword === F || keyword === FO ? 3 : keyword === L ? 2 : keyword === P ? 1 : 0;

    if (least) {
      let words = 0;
      for (let isInWord = false; at < length; at++) {
        const byte = bytes[at];
        if (byte > HASH && byte !== BACKSLASH) {
          if (!isInWord) words++;
          isInWord = true;
          continue;
        }
        if (byte === LF || byte === CR || byte === HASH) break;
        // The statement goes on in the next line.
        if (byte === BACKSLASH) while (bytes[at + 1] <= SPACE) at++;
        isInWord = false;
      }
      if (least === 3) checkLimit('corners in one face', words);
      if (words >= least) checkLimit('face corners', (corners += words));
      if (keyword !== batchKeyword)
        checkLimit('nodes', batches.add([object, group, material, least].join('\n')).size);
      batchKeyword = keyword;
    }
    while (at < length && bytes[at] !== LF && bytes[at] !== CR) at++;

    if (keyword === V) checkLimit('positions, UVs or normals', ++positions);
    else if (keyword === VT) checkLimit('positions, UVs or normals', ++uvs);
    else if (keyword === VN) checkLimit('positions, UVs or normals', ++normals);
    else if (keyword === O || keyword === G || keyword === USEMTL) {
      const name = decoder.decode(bytes.subarray(start, at)).trim();
      if (keyword === O) [object, group] = [name, ''];
      else if (keyword === G) group = name;
      else material = name;
      batchKeyword = 0;
    }
  }
}
