// `npm start` runs this inside the dev server, and `npm run serve` runs its build.
import { hostGames } from 'tandem-engine/server';
import game from './game';

const host = await hostGames(
  { game },
  {
    site: 'dist',
    onResult: ({ room, result }) => console.log(`A round has ended in room ${room}:`, result),
  },
);
if (host.url) console.log(`The game is at ${host.url}`);
