import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compactGlsl } from '../../../scripts/compact-glsl.js';
import { filesIn } from '../../../scripts/site-config.js';

const tokens = (glsl) =>
  glsl
    .replace(/\/\/.*|\/\*[^]*?\*\//g, '')
    .match(/#.*|\d*\.\d+(e-?\d+)?|\d+\.|\w+|\+\+|--|<<=?|>>=?|&&|\|\||[-+*/<>=!|&]=|\S/g)
    .map((token) => (/^\d*\.\d*$/.test(token) ? Number(token) : token.trim()));

test('every shader keeps its tokens', () => {
  for (const file of filesIn('shaders', /\.glsl$/)) {
    const source = readFileSync(file, 'utf8');
    expect(tokens(compactGlsl(source)), file).toEqual(tokens(source));
  }
});

test('only directives and top-level declarations start a line', () => {
  const source =
    'const float A = 1.0; // one\nvoid f() {\n  float b = A - -0.5;\n#ifdef X\n  int c;\n#endif\n}\n';
  expect(compactGlsl(source)).toBe(
    'const float A =1.;\nvoid f(){float b=A- -.5;\n#ifdef X\n int c;\n#endif\n }\n',
  );
});
