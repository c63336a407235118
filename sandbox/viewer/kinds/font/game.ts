import { defineGame, font } from 'tandem-engine';
import { showFont } from './specimen';

export default defineGame({
  params: { url: '' },
  assets: ({ url }) => ({ shown: font(url) }),
  setup: showFont,
});
