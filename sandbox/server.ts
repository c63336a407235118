// `npm start` runs this inside the dev server, and `npm run serve` runs its build.
import { hostGames } from 'tandem-engine/server';
import dungeon from './dungeon/game';
import arena from './examples/arena/game';
import pong from './pong/game';
import ruins from './ruins/game';

const host = await hostGames({ pong, arena, dungeon, ruins }, { site: 'sandbox/dist' });
if (host.url) console.log(`The sandbox and its matches are at ${host.url}`);
