import { Picture } from './picture.js';

const LETTERS = {
  B: 'wwww. ww.ww ww.ww wwww. ww.ww ww.ww wwww.',
  A: '.www. ww.ww ww.ww wwwww ww.ww ww.ww ww.ww',
  C: '.wwww ww... ww... ww... ww... ww... .wwww',
  K: 'ww.ww ww.ww wwww. www.. wwww. ww.ww ww.ww',
  T: 'wwwwww ..ww.. ..ww.. ..ww.. ..ww.. ..ww.. ..ww..',
  R: 'wwww. ww.ww ww.ww wwww. wwww. ww.ww ww.ww',
  '<': '...w...w ..ww..ww .www.www wwwwwwww .www.www ..ww..ww ...w...w',
};

export function logo() {
  const shape = new Picture(66, 7);
  let left = 0;
  for (const letter of '<BACKTRACK') {
    shape.stamp(left, 0, LETTERS[letter]);
    left += LETTERS[letter].indexOf(' ') + 1;
  }
  // Three times the size, leaning, and raised from a darker side.
  const covers = (x, y) => shape.at(Math.floor((x - 7 + (y >> 2)) / 3), Math.floor((y - 2) / 3));
  return new Picture(200, 28)
    .fill((x, y) => {
      const cool = x - 7 + (y >> 2) < 33 * 3;
      if (covers(x, y)) return covers(x, y - 1) ? (cool ? 'wwttt' : 'yyaao')[Math.floor((y - 2) / 4.3)] : 'w';
      return [1, 2, 3].some((depth) => covers(x, y - depth)) && (cool ? 'T' : 'r');
    })
    .outlined()
    .outlined()
    .png();
}
