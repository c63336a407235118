import { hostGames } from 'tandem-engine/server';
import { duel } from '../../support/duel';

console.log((await hostGames({ duel: duel({ build: 'test' }) })).url);
