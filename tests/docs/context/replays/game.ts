import { defineGame } from 'tandem-engine';

export default defineGame({
  actions: { confirm: ['Space'], undo: ['KeyZ'] },
  view: () => ({ score: { left: 3, right: 7 } }),
});
