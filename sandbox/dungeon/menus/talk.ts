// A cutscene's page: the line that is being spoken, if there is one, and a way to skip.
import { childOf } from 'tandem-engine';
import { Translated } from 'tandem-engine/language';
import {
  Anchor,
  Box,
  Button,
  Column,
  Grid,
  Label,
  Menu,
  Panel,
  Reveal,
  Row,
  isRevealed,
  revealAll,
  widget,
} from 'tandem-engine/ui';
import { LINES } from '../rules/lines';
import { Answer, Quest } from '../rules/state';
import { canSkip } from '../rules/story';
import type { Page } from './page';
import { heading } from './widgets';

export const talk: Page = {
  dependsOn: (world) => world.resource(Quest).line,
  build(world) {
    const { line, cutscene } = world.resource(Quest);
    const { width } = world.input.viewport;
    const root = world.spawn();
    // It is outside the menu, so keys do not reach it. They have the action `menu`.
    if (cutscene && canSkip(line))
      world.spawn(
        childOf(root),
        Button({ id: 'skip' }),
        Translated({ key: 'buttons.skip' }),
        Anchor({ at: 'top-right', margin: 12 }),
      );
    if (!line) return root;

    const { speaker, answers } = LINES[line];
    const menu = world.spawn(
      childOf(root),
      Menu({ modal: false }),
      Panel({ padding: 16 }),
      Column({ gap: 8 }),
      Box({ width: Math.min(width - 20, 660) }),
      Anchor({ at: 'bottom', margin: 10 }),
    );
    world.set(heading(world, menu, `speakers.${speaker}`, 12), Label, { align: 'left' });
    world.spawn(
      childOf(menu),
      Label({ id: 'line', align: 'left' }),
      Translated({ key: `lines.${line}` }),
      Reveal({ speed: 60 }),
    );
    const layout =
      answers.length === 1
        ? Row({ justify: 'end' })
        : Grid({ columns: width < 640 ? 1 : answers.length, gap: 6 });
    const list = world.spawn(childOf(menu), layout);
    answers.forEach(({ say = 'next' }, choice) =>
      world.spawn(childOf(list), Button({ id: String(choice) }), Translated({ key: `answers.${say}` })),
    );
    return root;
  },
  choose(world, id) {
    const { line } = world.resource(Quest);
    if (id === 'skip' || !line) return;
    const words = widget(world, 'line');
    if (isRevealed(world, words)) world.localPlayers[0].send(Answer, { line, choice: Number(id) });
    else revealAll(world, words);
  },
};
