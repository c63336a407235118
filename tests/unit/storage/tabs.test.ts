import { stringify } from 'devalue';
import { browserStorage } from 'tandem-engine/storage/page';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';

const KEY = 'tandem/game/Purse.coins';

beforeEach(() => {
  const methods = {
    getItem: (key) => localStorage[key] ?? null,
    setItem: (key, text) => void (localStorage[key] = text),
  };
  vi.stubGlobal('localStorage', Object.create(methods));
  vi.stubGlobal('window', new EventTarget());
});
afterEach(() => void vi.unstubAllGlobals());

function openTab() {
  const tab = { told: [], extra: browserStorage('game') };
  const app = {
    on: (_, listener) => (tab.onRequest = listener),
    send: (_, news) => tab.told.push(news.values),
  };
  tab.extra.params();
  tab.extra.attach(app, new AbortController().signal);
  tab.tick = (tick) => tab.extra.beforeTick(app, tick, false);
  tab.store = (coins, tick) => tab.onRequest({ tick, values: { 'Purse.coins': stringify(coins) } });
  return tab;
}

function storeElsewhere(coins) {
  localStorage[KEY] = stringify(coins);
  window.dispatchEvent(Object.assign(new Event('storage'), { key: KEY, storageArea: localStorage }));
}

test('a paused tab is told the latest value once, however much another has stored', () => {
  const tab = openTab();
  for (let coins = 0; coins <= 150_000; coins++) storeElsewhere(coins);
  expect(tab.told).toEqual([]);
  tab.tick(1);
  tab.tick(2);
  expect(tab.told).toEqual([{ 'Purse.coins': stringify(150_000) }]);
});

test("a change from before the news does not undo another tab's, whether the game has been told or not", () => {
  const tab = openTab();
  storeElsewhere(500);
  tab.store(1, 7);
  tab.tick(9);
  tab.store(2, 8);
  expect([localStorage[KEY], tab.told]).toEqual([stringify(500), [{ 'Purse.coins': stringify(500) }]]);
  tab.store(501, 9);
  tab.store(502, 10);
  expect(localStorage[KEY]).toBe(stringify(502));
});

test('a tab that missed the event finds out when it stores', () => {
  const tab = openTab();
  localStorage[KEY] = stringify(500);
  tab.store(1, 1);
  tab.tick(2);
  expect([localStorage[KEY], tab.told]).toEqual([stringify(500), [{ 'Purse.coins': stringify(500) }]]);
});
