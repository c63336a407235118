import fc from 'fast-check';

/** One to three edits of a sample. Each case carries its edits in words, for the report of a failure. */
const edited = (copy, edit, most = 3) =>
  fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat()), { minLength: 1, maxLength: most }).map((draws) => () => {
    const holder = { file: copy() };
    const edits = draws.map((draw) => edit(holder, ...draw));
    return { file: holder.file, edits };
  });
const pick = (list, draw) => list[draw % list.length];

const EDGES = [0, 1, 2, 0x7f, 0x80, 0xff, 0x7fff, 0x8000, 0xfffe, 0xffff, 0x7fffffff, 0xffffffff];

/** Flips bits, writes extreme counts and offsets in either byte order, and cuts, repeats and moves bytes. */
export const damagedBytes = (sample, most) =>
  edited(
    () => Buffer.from(sample),
    (holder, kind, place, draw) => {
      const { file } = holder;
      // Headers, where the counts and offsets are, come first.
      const at = (place >> 1) % (Math.min(file.length, place & 1 ? 64 : Infinity) || 1);
      const size = pick([1, 2, 2, 4], kind >> 4);
      const end = at + 1 + (draw % 40);
      switch (at + size > file.length ? 0 : kind % 16) {
        case 0:
          holder.file = file.subarray(0, at);
          return `cut at ${at}`;
        case 1:
          holder.file = Buffer.concat([file.subarray(0, at), file.subarray(end)]);
          return `drop ${at} to ${end}`;
        case 2:
          holder.file = Buffer.concat([file.subarray(0, end), file.subarray(at)]);
          return `repeat ${at} to ${end}`;
        case 3:
          file.copy(file, draw % file.length, at, at + 8);
          return `copy ${at} to ${draw % file.length}`;
        case 4:
        case 5:
        case 6:
          file[at] ^= 1 << (draw % 8);
          return `flip bit ${draw % 8} of ${at}`;
        default: {
          const value = (kind % 16 < 10 ? draw : pick(EDGES, draw)) % 256 ** size;
          const write = kind % 16 < 14 ? 'writeUIntBE' : 'writeUIntLE';
          file[write](value, at - (at % Math.min(size, 2)), size);
          return `${write} ${value} in ${size} at ${at}`;
        }
      }
    },
    most,
  );

const NUMBERS = [-1, 0, 1, 2, 3, 0.5, 65_536, 1e9, -1e9, 0xffffffff, 3e38, 1e39, 1e300, 1e-45, 5e-324];
const KEYS = ['__proto__', 'constructor', 'toString', 'length'];
const WORDS = [
  ...NUMBERS.map(String),
  ...KEYS,
  ...'NaN 0,5 // 1/2/3/4 # \\ < > " & - % ../ \0 \ud83d'.split(' '),
  '',
];

/** Swaps words and numbers for odd ones or for each other, drops and moves lines, and repeats pieces at length. */
export const damagedText = (sample) =>
  edited(
    () => sample,
    (holder, kind, place, draw) => {
      const pieces = holder.file.match(kind % 8 < 2 ? /.*\n?/g : /[\w.]+|[^]/g) ?? [''];
      const words = [...pieces.keys()].filter((i) => (kind % 8 > 5 ? /^[\d.]+$/ : /\w/).test(pieces[i]));
      const at = (kind % 8 > 3 && pick(words, place)) || place % pieces.length;
      const old = pieces[at];
      const text =
        [
          () => '',
          () => pick(pieces, draw) + old,
          () => pick(WORDS, draw),
          () =>
            pieces
              .slice(at, at + 1 + (draw % 3))
              .join('')
              .slice(0, 20)
              .repeat(draw % 5 ? 2 : 20_000),
          () => pieces[pick(words, draw)] ?? '',
          () => pick(WORDS, draw),
        ][kind % 8] ?? (() => String(pick(NUMBERS, draw)));
      pieces[at] = text();
      holder.file = pieces.join('');
      return `piece ${at}, ${JSON.stringify(old.slice(0, 30))}, to ${JSON.stringify(pieces[at].slice(0, 30))} (${pieces[at].length})`;
    },
  );

const nested = (depth, wrap) => Array.from({ length: depth }).reduce(wrap, 0);
const ODD_VALUES = [
  ...[null, true, '', 'x', '1', ...KEYS, [], [null], [[]], [{}], [0, 0], {}, { 0: 1 }, { length: 1e9 }],
  JSON.parse('{ "__proto__": { "polluted": 1 }, "toString": 0, "valueOf": 0 }'),
  nested(300, (inner) => [inner]),
];

const entriesOf = (owner) =>
  owner instanceof Map ? [...owner] : owner && typeof owner === 'object' ? Object.entries(owner) : [];
function placesIn(owner, path = '', depth = 0) {
  return entriesOf(owner)
    .slice(0, ArrayBuffer.isView(owner) ? 4 : 40)
    .flatMap(([key, value]) => [
      { owner, key, value, path: `${path}/${key}` },
      ...(depth < 12 ? placesIn(value, `${path}/${key}`, depth + 1) : []),
    ]);
}
function put(owner, key, value) {
  if (owner instanceof Map) owner.set(key, value);
  else if (ArrayBuffer.isView(owner)) owner[Number(key) || 0] = typeof value === 'number' ? value : NaN;
  else if (Array.isArray(owner)) owner[Number(key) || 0] = value;
  else Object.defineProperty(owner, key, { value, enumerable: true, writable: true, configurable: true });
}

/**
 * Changes decoded data: extreme numbers, small ones that turn references into cycles, wrong types, missing and
 * inherited keys, long lists, and parts in the place of others, their own children included.
 */
export const damagedData = (sample, moreValues = []) =>
  edited(
    () => structuredClone(sample),
    (holder, kind, place, draw) => {
      const places = placesIn(holder.file);
      if (!places.length) return 'nothing';
      const { owner, key, value, path } = pick(places, place);
      if (kind % 10 === 0 && !ArrayBuffer.isView(owner)) {
        if (owner instanceof Map) owner.delete(key);
        else if (Array.isArray(owner)) owner.splice(Number(key), 1);
        else delete owner[key];
        return `drop ${path}`;
      }
      if (kind % 10 === 1) {
        put(owner, pick(KEYS, draw), value);
        return `copy ${path} to the key ${pick(KEYS, draw)}`;
      }
      if (kind % 10 === 2) {
        const other = pick(places, draw);
        put(owner, key, structuredClone(other.value));
        return `copy ${other.path} to ${path}`;
      }
      if (kind % 10 === 3 && Array.isArray(value) && value.length < 40) {
        put(
          owner,
          key,
          Array.from({ length: 100 }, (_, i) => value[i % value.length]),
        );
        return `lengthen ${path}`;
      }
      const isNumeric = typeof value === 'number' && kind % 10 > 4;
      const odd = pick([...NUMBERS, ...moreValues, ...(isNumeric ? [] : ODD_VALUES)], draw);
      put(owner, key, structuredClone(odd));
      return `set ${path} to ${(typeof odd === 'object' ? JSON.stringify(odd) : String(odd)).slice(0, 30)}`;
    },
  );
