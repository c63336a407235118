import { createServer } from 'node:http';
import { type Presence, matchMaker } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { usageError } from '../errors';
import { MATCH_PATH, type MatchHandlers } from '../frame/dev-server';
import { MAX_MESSAGE_BYTES } from '../net/limits';
import type { HostedGame } from './hosted-game';
import { JoinRoute } from './join-route';
import type { HostOptions } from './options';
import { type MatchRoom, defineRoom } from './room';

/** What Colyseus puts before a message. */
const HEADER_BYTES = 16;
const REDIS_TIMEOUT_MS = 5000;

export interface Matches extends MatchHandlers {
  readonly rooms: ReadonlySet<MatchRoom>;
}

/** Starts Colyseus, of which a process has one, without any of its own HTTP routes. */
export async function openMatches(games: readonly HostedGame[], given: HostOptions): Promise<Matches> {
  const options = { ...given, maxRooms: given.maxRooms ?? 200, onError: given.onError ?? console.error };
  const [presence, driver] = options.redisUrl ? await connectRedis(options.redisUrl) : [];
  await matchMaker.setup(presence, driver, options.publicAddress && options.publicAddress + MATCH_PATH);
  const rooms = new Set<MatchRoom>();
  for (const game of games) defineRoom({ game, options, rooms });
  await matchMaker.accept();

  // It never listens, and gets only the upgrades that are for a match.
  const sockets = createServer();
  // The match has pings of its own. Colyseus's would cut a slow download of a snapshot short.
  const transport = new WebSocketTransport({
    noServer: true,
    pingInterval: 0,
    maxPayload: MAX_MESSAGE_BYTES + HEADER_BYTES,
  });
  transport.attachToServer(sockets);
  const route = new JoinRoute(games, options);
  return {
    rooms,
    request(request, response) {
      if (request.method === 'POST' && request.url === `${MATCH_PATH}/join`)
        void route.answer(request, response);
      else response.writeHead(404).end();
    },
    upgrade: (...upgrade) => void sockets.emit('upgrade', ...upgrade),
    hasLoaded: (file) => games.some((game) => game.hasLoaded(file)),
    async close(problem = 'The server has been stopped. Start a new match in a moment.') {
      for (const { host } of rooms) host?.end(problem);
      await matchMaker.gracefullyShutdown();
      for (const { name } of games) matchMaker.removeRoomType(name);
      transport.shutdown();
      sockets.emit('close');
      matchMaker.presence.shutdown();
      await matchMaker.driver.shutdown();
    },
  };
}

async function connectRedis(url: string): Promise<[Presence, matchMaker.MatchMakerDriver]> {
  const [{ RedisPresence }, { RedisDriver }] = await Promise.all([
    import('@colyseus/redis-presence'),
    import('@colyseus/redis-driver'),
  ]).catch(() => {
    throw usageError(
      'REDIS_URL is set. For that, install @colyseus/redis-presence@0.18 and @colyseus/redis-driver@0.18.',
    );
  });
  const presence = new RedisPresence(url);
  // The client would try for ever. The URL may hold a password, so it is not repeated.
  const late = new Promise((_, reject) => setTimeout(reject, REDIS_TIMEOUT_MS).unref());
  await Promise.race([presence.exists('tandem'), late]).catch(() => {
    throw usageError(
      `Redis did not answer within ${REDIS_TIMEOUT_MS / 1000} seconds. Check REDIS_URL, and that it is running.`,
    );
  });
  return [presence, new RedisDriver(url)];
}
