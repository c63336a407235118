import { defineGame } from 'tandem-engine';
import { Menu, Panel, pins, ui } from 'tandem-engine/ui';

export default defineGame({
  plugins: [ui(), pins()],
  actions: { move: { negative: ['ArrowLeft'], positive: ['ArrowRight'] }, jump: ['Space'] },
  setup: (world) => world.spawn(Menu, Panel),
});
