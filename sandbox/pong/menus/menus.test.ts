import { Transform, worldPose } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { Button } from 'tandem-engine/ui';
import { describe, expect, test } from 'vitest';
import game from '../game';
import { FocusLost, ToggleFullscreen } from '../messages';
import { Ball, Computer, Paddle } from '../rules/state';
import { Icon } from './state';

function placeOf({ local: world }, choice) {
  const button = world.query(Button).find((e) => world.get(e, Button).id === choice);
  const icon = world.query(Icon).find((e) => world.get(e, Icon).choice === choice);
  const { x, y } = worldPose(world, button ?? icon);
  return { x, y, space: 'screen' };
}

const tap = (sim, choice) => sim.touch(placeOf(sim, choice)).lift().step(2);
const click = (sim, choice) => sim.movePointer(placeOf(sim, choice)).press('MouseLeft').step(2);
const press = (sim, ...controls) => controls.forEach((control) => sim.press(control).step());
const flick = (sim, axis, value) => sim.gamepad(axis, value).step().gamepad(axis, 0).step();
const computers = ({ world }) =>
  world.query(Computer).map((e) => `${world.get(e, Paddle).side} ${world.get(e, Computer).level}`);

describe('the title', () => {
  test.each(['Enter', 'PadA'])('starts a match against the computer on %s', async (control) => {
    const sim = await simulate(game);
    expect(sim.press(control).step().view.screen).toBe('playing');
    expect(computers(sim)).toEqual(['right normal']);
  });

  test('starts on a click or a tap on PLAY', async () => {
    for (const use of [click, tap]) expect(use(await simulate(game), 'play').view.screen).toBe('playing');
  });

  test('does not start on a tap between two buttons', async () => {
    const sim = await simulate(game);
    const [easy, normal] = [placeOf(sim, 'easy'), placeOf(sim, 'normal')];
    sim.touch({ ...easy, x: (easy.x + normal.x) / 2 }).lift();
    expect(sim.step(2).view.screen).toBe('title');
  });

  test('starts on a tap beside the buttons too', async () => {
    const sim = await simulate(game);
    expect(sim.touch({ x: -500, y: 100 }).lift().step().view.screen).toBe('playing');
  });

  const ways = {
    keys: [(sim) => press(sim, 'ArrowDown', 'ArrowDown', 'ArrowRight'), (sim) => press(sim, 'KeyW', 'KeyD')],
    'the d-pad': [
      (sim) => press(sim, 'PadDown', 'PadDown', 'PadRight'),
      (sim) => press(sim, 'PadUp', 'PadRight'),
    ],
    'a stick': [
      (sim) => flick(flick(flick(sim, 'LeftY', -1), 'LeftY', -1), 'LeftX', 1),
      (sim) => flick(flick(sim, 'LeftY', 1), 'LeftX', 1),
    ],
    'the mouse': [(sim) => click(sim, 'hard'), (sim) => click(sim, 'twoPlayers')],
    touch: [(sim) => tap(sim, 'hard'), (sim) => tap(sim, 'twoPlayers')],
  };

  test.each(Object.keys(ways))('lets you pick the level and the players with %s', async (way) => {
    const sim = await simulate(game);
    const [pickHard, pickTwoPlayers] = ways[way];
    pickHard(sim);
    expect(sim.view).toMatchObject({ screen: 'title', players: 1, level: 'hard' });
    pickTwoPlayers(sim);
    expect(sim.view).toMatchObject({ screen: 'title', players: 2 });
    expect(computers(sim.press('Enter').step())).toEqual([]);
  });
});

describe('a match', () => {
  const startMatch = async (options) => (await simulate(game, options)).press('Enter').step(170);

  test.each([
    ['Escape', (sim) => sim.press('Escape').step()],
    ['its icon', (sim) => tap(sim, 'pause')],
    ['a loss of focus', (sim) => sim.send(FocusLost).step()],
  ])('is paused by %s, and holds still until it resumes', async (_, pause) => {
    const sim = await startMatch({ viewport: { width: 390, height: 844 } });
    const ballX = () => sim.world.get(sim.world.single(Ball), Transform).x;
    expect(pause(sim).view.screen).toBe('paused');
    const before = ballX();
    sim.step(60);
    expect(ballX()).toBe(before);
    tap(sim, 'resume').step();
    expect(ballX()).toBeGreaterThan(before);
  });

  test('can be left for the title', async () => {
    const sim = await startMatch();
    press(sim, 'Escape', 'ArrowDown', 'ArrowDown', 'Enter');
    expect([sim.view.screen, sim.world.timeScale]).toEqual(['title', 1]);
  });

  test('is not restarted by a finger that was steering when it paused', async () => {
    const sim = await startMatch();
    sim.touch({ x: 0, y: 0 }).step().press('Escape').step();
    expect(sim.touch(placeOf(sim, 'play')).lift().step().view.screen).toBe('paused');
  });
});

test('F and the icon each ask the page for fullscreen, without starting a match', async () => {
  const sim = await simulate(game);
  tap(sim.press('KeyF').step(), 'fullscreen');
  expect(sim.messages(ToggleFullscreen)).toHaveLength(2);
  expect(sim.view.screen).toBe('title');
});

test('M silences the music and the effects', async () => {
  const sim = (await simulate(game)).step(30);
  expect(sim.loops[0].volume).toBeGreaterThan(0);
  sim.press('KeyM').step().press('Enter').step(400);
  expect(sim.loops).toMatchObject([{ sound: 'music', volume: 0 }]);
  expect(sim.sounds).toEqual([]);
});
