import { expect, test } from 'vitest';
import { screenshot, useBrowser } from '../support/site';

const open = useBrowser();

test('the dungeon is lit, is played in Polish, and goes on from a slot after a reload', async () => {
  const { page, errors } = await open('dungeon/?paused', {
    viewport: { width: 400, height: 240 },
    locale: 'pl-PL',
  });
  const view = () => page.evaluate(() => window.app.view);
  const press = async (...keys) => {
    for (const key of keys) {
      await page.keyboard.press(key);
      await page.evaluate(() => window.app.step(2));
    }
  };
  // The elements for screen readers say what the canvas shows.
  const stepUntilItSays = (words) =>
    expect
      .poll(() =>
        page.evaluate(() => window.app.step(1).then(() => document.querySelector('canvas').innerHTML)),
      )
      .toContain(words);

  await stepUntilItSays('Jeden gracz');
  await press('Enter', 'Escape');
  await stepUntilItSays('Co wybierasz?');
  await press('Enter', 'Enter', 'Escape');
  await stepUntilItSays('Znajdź srebrny klucz');
  expect((await view()).bag[0]).toBe('blade');

  // The stone is grey-blue, so only torchlight makes it redder than blue.
  const { data } = await screenshot(page, { clip: { x: 0, y: 170, width: 150, height: 30 } });
  const sum = (channel) => data.reduce((total, value, i) => total + (i % 4 === channel ? value : 0), 0);
  expect(sum(0)).toBeGreaterThan(sum(2));

  await press('Escape', 'ArrowDown', 'Enter', 'Enter');
  await stepUntilItSays('Gra została zapisana.');
  await page.reload();
  await page.waitForSelector('body[data-state=ready]', { state: 'attached' });
  await stepUntilItSays('Wczytaj grę');
  await press('ArrowUp', 'Enter');
  await stepUntilItSays('Wielka sala');
  await press('Enter');
  await stepUntilItSays('Znajdź srebrny klucz');
  expect(await view()).toMatchObject({ phase: 'playing', bag: expect.arrayContaining(['blade']) });
  expect(errors).toEqual([]);
});
