import { readFileSync } from 'node:fs';
import * as T from 'tandem-engine';
import * as L from 'tandem-engine/language';
import { nextVisit, storage } from 'tandem-engine/storage';
import { checkDeterminism, simulate } from 'tandem-engine/testing';
import * as U from 'tandem-engine/ui';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { DEFAULT_COVERAGE } from '../../src/systems/text/coverage';
import { utf8 } from '../support/tiled-maps';

const en = { menu: { play: 'Play' }, coins: '{n, plural, one {# coin} other {# coins}}', hi: 'Hi, {name}!' };
const de = {
  menu: { play: 'Spiel beginnen' },
  coins: '{n, plural, one {# Münze} other {# Münzen}}',
  hi: 'Hallo, {name}!',
};
const gameOf = (options, more = {}) =>
  T.defineGame({ capacity: 64, ...more, plugins: [...(more.plugins ?? []), L.languages(options)] });
const start = (messages, more, params) => simulate(gameOf({ messages }, more), { params });
const say = async (language, message, settings = {}) => {
  const { world } = await start({ [language]: { m: message, ...settings } });
  return (args) => L.translate(world, 'm', args);
};
const textOf = (world) => world.get(world.single(T.Text), T.Text).text;
const spawnCoins = (world) => world.spawn(T.Text, L.Translated({ key: 'coins', args: { n: 2 } }));

beforeEach(() => void vi.spyOn(console, 'warn').mockImplementation(() => {}));
afterEach(() => vi.restoreAllMocks());

describe('messages', () => {
  test.each(['en', 'pl', 'ru', 'ar', 'fr', 'cy', 'ja', 'pt-BR', 'pt-PT'])(
    "%s has the plural forms that Node's ICU has",
    async (language) => {
      const cases = ['zero', 'one', 'two', 'few', 'many', 'other']
        .map((form) => `${form} {${form}}`)
        .join(' ');
      const numbers = [...Array(130).keys(), 0.5, 1.5, -1, -22, 1000, 1e6];
      for (const [kind, type] of Object.entries({ plural: 'cardinal', selectordinal: 'ordinal' })) {
        const form = await say(language, `{n, ${kind}, ${cases}}`);
        const rules = new Intl.PluralRules(language, { type });
        expect(numbers.map((n) => form({ n }))).toEqual(numbers.map((n) => rules.select(n)));
      }
    },
  );

  test.each([
    ['{n, plural, =0 {none} one {# key} other {# keys}}', { n: 0 }, 'none'],
    ['{n, plural, one {# key} other {# keys}}', { n: 0.99999 }, '1 key'],
    ['{n, plural, one {# key} other {# keys}}', { n: -12345.5 }, '-12_345,5 keys'],
    ['{n, plural, offset:1 =1 {you} one {you and one} other {you and #}}', { n: 2 }, 'you and one'],
    ['{n, plural, other {{g, select, f {her #} other {their #}}}}', { n: 3, g: 'f' }, 'her 3'],
    ['{on, select, true {On} other {Off}} #', { on: true }, 'On #'],
    [
      '{n} {n, number} {n, number, integer} {n, number, ::.00}',
      { n: 1999.5 },
      '1999,5 1_999,5 2_000 1_999,50',
    ],
    ['{n, number, percent} {m} {k}', { n: 0.255, m: -0.0001, k: 100 }, '26% 0 100'],
    ["It's '{n}', l'{n} d'or", { n: 'a' }, "It's {n}, l'a d'or"],
    ['{a} and {b}', { a: "{b} '' # $&", b: '<i>' }, "{b} '' # $& and <i>"],
    ['{a} won', { a: 'ليلى\u2069' }, '\u2068ليلى\u2069 won'],
    ['فاز {a} {b}', { a: 'Ada', b: 'ليلى' }, 'فاز \u2068Ada\u2069 ليلى'],
    ['{a}!', { a: { key: 'list.1', args: { n: 2 } } }, 'two 2!'],
    ['{constructor}', {}, '{constructor}'],
  ])('%s', async (message, args, expected) => {
    const settings = { '@@decimal': ',', '@@group': '_', '@m': { note: 5 }, list: ['one', 'two {n}'] };
    expect((await say('en', message, settings))(args)).toBe(expected);
  });

  test.each([
    ['{ "a": "x",\n}', /not valid JSON at line 2/],
    [['x'], /holds an array/],
    [{ a: { b: 3 } }, /message "a.b" is 3/],
    [{ 'a.b': 'x', a: { b: 'y' } }, /"a.b" is there twice/],
    [{ a: '{n, plural, one {x}' }, /"a" is not valid ICU/],
    [{ a: '{n, plural, one {x}}' }, /no `other` case for \{n\}/],
    [{ a: 'Hi {{name}}' }, /stray brace/],
    [{ a: '{d, date}' }, /formats \{d\} as "date"/],
    [{ a: '{d, number, currency}' }, /unknown style/],
    [{ a: '{n, select, other {'.repeat(20) + '}}'.repeat(20) }, /limit of 16/],
    [{ '@@plurals': 'jp' }, /no plural rules are known for "jp"/],
  ])('refuses the file %j', async (file, cause) => {
    const { message, code } = await start({ en: utf8(file) }).catch((error) => error);
    expect([code, message]).toEqual(['asset', expect.stringMatching(cause)]);
    expect(message).toContain('"messages:en"');
  });

  test('refuses bad options and arguments', async () => {
    expect(() => L.languages({ messages: {} })).toThrow(/is empty/);
    expect(() => L.languages({ messages: { english: en } })).toThrow(/not a language tag/);
    expect(() => L.languages({ messages: { 'pt-BR': en, pt_br: en } })).toThrow(/same language/);
    expect(() => L.languages({ messages: { en }, fallback: 'de' })).toThrow(/Use one of: en/);
    const { world } = await start({ en });
    expect(() => L.setLanguage(world, 'fr')).toThrow(/no language named "fr"/);
    expect(() => L.translate(world, 'hi', { name: ['Ada'] })).toThrow(
      /"name" of the message "hi" is an array/,
    );
    const bare = await simulate(T.defineGame({ capacity: 8 }));
    expect(() => L.translate(bare.world, 'hi')).toThrow(/Add languages\(\)/);
  });
});

describe('choosing', () => {
  test.each([
    [['fr', 'de-AT', 'en'], 'de'],
    [['PT_br'], 'pt-BR'],
    [['pt-AO'], 'pt'],
    [['zh-TW'], 'zh-Hant'],
    [['zh'], 'zh-CN'],
    [['no'], 'nb'],
    [['fr', ''], 'en'],
  ])('a browser with %j gets %s', async (preferredLanguages, expected) => {
    const messages = Object.fromEntries(
      ['en', 'de', 'pt-BR', 'pt', 'zh-Hant', 'zh-CN', 'nb'].map((tag) => [tag, {}]),
    );
    expect(L.currentLanguage((await start(messages, {}, { preferredLanguages })).world)).toBe(expected);
  });

  test('gaps are filled by relatives, then by the fallback', async () => {
    const { world } = await start({
      en: { a: 'en', b: 'en', c: 'en' },
      pt: { a: 'pt', b: 'pt', c: null },
      'pt-BR': { a: 'br', b: '' },
    });
    L.setLanguage(world, 'pt-br');
    expect(['a', 'b', 'c', 'd'].map((key) => L.translate(world, key))).toEqual(['br', 'pt', 'en', 'd']);
    expect([L.hasMessage(world, 'c'), L.hasMessage(world, 'd')]).toEqual([true, false]);
  });

  test('a stored choice beats the browser, until it is cleared or the game loses that language', async () => {
    const more = { plugins: [storage({ keep: [L.Language] })], setup: spawnCoins };
    const first = await start({ en, de }, more);
    L.setLanguage(first.world, 'de');
    const params = { ...nextVisit(first.world), preferredLanguages: ['en'] };
    const { world } = await start({ en, de }, more, params);
    expect(textOf(world)).toBe('2 Münzen');
    L.setLanguage(world, null);
    expect(textOf(world)).toBe('2 coins');
    expect(textOf((await start({ en }, more, params)).world)).toBe('2 coins');
  });

  test('a lazy language is shown and announced once it has loaded', async () => {
    const heard = [];
    const systems = [(world) => heard.push(...world.events(L.LanguageChanged))];
    const sim = await simulate(gameOf({ messages: { en, de }, lazy: true }, { setup: spawnCoins, systems }));
    expect(sim.world.assets.status('messages:de')).toBe('unloaded');
    L.setLanguage(sim.world, 'de');
    expect([textOf(sim.world), L.currentLanguage(sim.world)]).toEqual(['2 coins', 'en']);
    await sim.loadAssets();
    expect([textOf(sim.step(3).world), heard]).toEqual(['2 Münzen', [{ language: 'de' }]]);
  });
});

describe('following', () => {
  test('a widget has its new words and its new size in the same tick', async () => {
    const setup = (world) => world.spawn(U.Button({ id: 'play' }), L.Translated({ key: 'menu.play' }));
    const systems = [(world) => world.tick === 2 && (world.resource(L.Language).chosen = 'de')];
    const sim = await start({ en, de }, { plugins: [U.ui()], setup, systems });
    const button = U.widget(sim.world, 'play');
    const shown = () => [sim.world.get(button, U.Button).text, sim.world.get(button, U.LayoutSize).width];
    const [words, width] = shown();
    expect(words).toBe('Play');
    sim.step(2);
    expect(shown()).toEqual(['Spiel beginnen', expect.toSatisfy((now) => now > width + 50)]);
  });

  test("arguments that change in place or late, and fields of the game's own", async () => {
    const Sign = T.component('LanguageSign', { caption: '' });
    const late = { stage: 'late', run: (world) => world.get(world.single(T.Text), L.Translated).args.n-- };
    const sim = await start({ en, de }, { setup: spawnCoins, systems: [late] });
    expect(textOf(sim.step().world)).toBe('1 coin');
    const greeting = sim.world.spawn(
      Sign,
      L.Translated({
        fields: { 'LanguageSign.caption': { key: 'hi', args: { name: { key: 'menu.play' } } } },
      }),
    );
    const { args } = sim.world.get(greeting, L.Translated).fields['LanguageSign.caption'];
    const caption = () => sim.step().world.get(greeting, Sign).caption;
    args.name = { key: 'coins', args: { n: 1 } };
    expect(caption()).toBe('Hi, 1 coin!');
    args.name.args.n++;
    expect(caption()).toBe('Hi, 2 coins!');
    delete args.name;
    expect(caption()).toBe('Hi, {name}!');
    const sign = sim.world.spawn(
      Sign,
      L.Translated({ fields: { 'LanguageSign.caption': { key: 'menu.play' } } }),
    );
    expect(sim.world.get(sign, Sign).caption).toBe('Play');
  });

  test('restores bring the words back, and a save takes those of a patched file', async () => {
    const systems = [
      (world) => world.tick % 7 === 0 && L.setLanguage(world, world.random.pick(['en', 'de'])),
    ];
    await checkDeterminism(gameOf({ messages: { en, de } }, { setup: spawnCoins, systems }), { ticks: 40 });
    const save = await (await start({ en }, { setup: spawnCoins })).step().save();
    const patched = await start({ en: { ...en, coins: '{n} gold' } }, { setup: spawnCoins });
    await patched.load(save);
    expect(textOf(patched.world)).toBe('2 gold');
  });

  test('each viewer has a language of their own, with the same shared hash', async () => {
    const plugins = [L.languages({ messages: { en, de } })];
    const setup = (world) => spawnCoins(world) && L.translate(world, 'typo');
    const game = T.defineGame({ capacity: 16, local: { plugins, setup } });
    const [a, b] = await Promise.all(
      ['en', 'de'].map((tag) => simulate(game, { params: { preferredLanguages: [tag] } })),
    );
    expect([textOf(a.step(2).local), textOf(b.step(2).local), a.hash()]).toEqual([
      '2 coins',
      '2 Münzen',
      b.hash(),
    ]);
    expect(a.warnings).toEqual([expect.stringContaining('no message "typo"')]);
    await expect(simulate(T.defineGame({ plugins, local: {} }))).rejects.toThrow(/local\.plugins/);
  });
});

describe('warnings', () => {
  const warningsOf = async (messages, more) => (await start(messages, more)).step().warnings;

  test('none for whole files', async () =>
    expect(await warningsOf({ en, de }, { setup: spawnCoins })).toEqual([]));

  test('for a language that is not on show', async () => {
    const pl = {
      coins: '{n, plural, zero {nic} one {# moneta} other {# monet}}',
      hi: 'Część, {nmae}!',
      old: 'x',
    };
    const expected = [
      '"pl" lack "menu.play"',
      '"pl" have "old"',
      '"hi" of "pl" uses {nmae}',
      'case `zero`',
      'form `many`, which "coins" lacks',
      'form `few`',
      // The default font makes ś and ć from a letter and an accent.
      'use ę (U+0119), which none',
    ];
    expect(await warningsOf({ en, pl })).toEqual(expected.map((part) => expect.stringContaining(part)));
  });

  test('for mistakes in play', async () => {
    const setup = (world) => {
      expect([L.translate(world, 'hi'), L.translate(world, 'coins', { n: '1' })]).toEqual([
        'Hi, {name}!',
        '1 coins',
      ]);
      world.spawn(L.Translated({ key: 'hi', fields: { 'Text.txet': { key: 'hi' } } }));
    };
    const expected = [
      'needs the argument "name"',
      'needs a number as "n"',
      'nothing to show it',
      'no text field "Text.txet"',
    ];
    expect(await warningsOf({ en }, { setup })).toEqual(
      expected.map((part) => expect.stringContaining(part)),
    );
  });

  test('any Text names the characters that its fonts lack, once', async () => {
    const file = readFileSync('node_modules/@fontsource/inter/files/inter-latin-ext-400-normal.woff');
    const assets = { plain: T.defaultFont, ext: T.font(new Uint8Array(file), { fallbacks: ['plain'] }) };
    const setup = (world) => {
      world.spawn(T.Text({ text: 'Zażółć\t\u2068é€\u2069\n😀\u3000' }));
      world.spawn(T.Text({ text: 'Zażółć', font: 'ext', spans: [{ text: 'Ж' }] }));
    };
    const systems = [(world) => (world.columns(T.Text).text[world.query(T.Text)[0]] += 'ż')];
    const { warnings, world } = (await simulate(T.defineGame({ capacity: 8, assets, setup, systems }))).step(
      70,
    );
    expect(warnings).toEqual([
      expect.stringContaining('default font lacks ż (U+017C), ł (U+0142), so'),
      expect.stringContaining('font "ext" lacks Ж (U+0416), so'),
    ]);
    const printable = [...Array(0x10000).keys()].filter((code) => code >= 32);
    expect(printable.filter(DEFAULT_COVERAGE.has)).toEqual(
      [...world.assets.get('plain').codePoints].filter((code) => code >= 32),
    );
  });
});
