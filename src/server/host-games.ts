import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { type Server, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import sirv from 'sirv';
import { messageOf, unknownName, usageError } from '../errors';
import { MATCH_PATH, embedding } from '../frame/dev-server';
import type { Game } from '../simulation/game';
import { loadGame } from './hosted-game';
import type { Matches } from './matches';
import type { HostOptions } from './options';
import { closeOnSignals } from './signals';

const OPTIONS =
  'port host site redisUrl publicAddress maxRooms roomsPerAddress joinsPerMinute admit onResult onError'.split(
    ' ',
  );
const LOOPBACK = '127.0.0.1';

/** A running match server. */
export interface GameHost {
  /** Where it listens. Under the dev server, which listens in its place, this is ''. */
  readonly url: string;
  /** For monitoring: this process's matches, their players, the ticks that they have run, and those that were over a tick late. */
  stats(): { matches: number; players: number; ticks: number; lateTicks: number };
  /** Ends the matches, with a word to their players, and stops listening. */
  close(): Promise<void>;
}

let isHosting = false;

/**
 * Hosts online matches of these games, by name. It resolves once the server listens. A process has one at a time.
 * On SIGINT or SIGTERM it closes and ends the process, unless the script listens for that signal itself.
 */
export async function hostGames(
  games: Readonly<Record<string, Game>>,
  options: HostOptions = {},
): Promise<GameHost> {
  // A misspelt `admit` would let everybody in, so this is checked in production too.
  for (const key in options) if (!OPTIONS.includes(key)) throw unknownName('hostGames option', key, OPTIONS);
  const { tandemEmbedding } = embedding;
  if (tandemEmbedding) {
    const opening = open(
      games,
      { ...options, redisUrl: undefined, publicAddress: undefined },
      tandemEmbedding.root,
      true,
    );
    tandemEmbedding.take(opening);
    const matches = await opening;
    return { url: '', stats: () => statsOf(matches), close: () => matches.close() };
  }

  if (isHosting)
    throw usageError(
      'This process already hosts games. Give them all to one hostGames(), or close the first.',
    );
  isHosting = true;
  const server = createServer();
  const stop = (): void => {
    isHosting = false;
    server.close().closeAllConnections();
  };
  try {
    const { env } = process;
    const { site, host = env.HOST || LOOPBACK, redisUrl = env.REDIS_URL } = options;
    if (site !== undefined && !existsSync(site))
      throw usageError(`There is no folder ${resolve(site)} to serve. Build the site first.`);
    const address = await listen(server, options.port ?? Number(env.PORT || 2567), host);
    const publicAddress =
      options.publicAddress ?? (env.PUBLIC_ADDRESS || (redisUrl && host === LOOPBACK ? address : undefined));
    if (redisUrl && !publicAddress) {
      throw usageError(
        'With Redis, browsers must be told which process has their match. Set PUBLIC_ADDRESS, as in play.example.com/1.',
      );
    }
    const opening = open(games, { ...options, redisUrl, publicAddress }, resolve(site ?? '.'), false);
    route(server, opening, site);
    const matches = await opening;
    let closing: Promise<void> | undefined;
    const close = (): Promise<void> => (closing ??= matches.close().finally(stop).finally(stopHearing));
    const stopHearing = closeOnSignals(() => void close().catch(options.onError ?? console.error));
    return { url: `http://${address}/`, stats: () => statsOf(matches), close };
  } catch (error) {
    stop();
    throw error;
  }
}

async function open(
  games: Readonly<Record<string, Game>>,
  options: HostOptions,
  root: string,
  isWatched: boolean,
): Promise<Matches> {
  const hosted = await Promise.all(
    Object.entries(games).map(([name, game]) => loadGame(name, game, root, isWatched)),
  );
  const { openMatches } = await import('./matches').catch((cause: unknown) => {
    throw usageError(
      `Colyseus did not load (${messageOf(cause)}). Install @colyseus/core@0.18 and @colyseus/ws-transport@0.18.`,
    );
  });
  return openMatches(hosted, options);
}

/** Returns the host with the port. */
async function listen(server: Server, port: number, host: string): Promise<string> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (cause) {
    throw usageError(
      `The server cannot listen on ${host}, port ${port} (${messageOf(cause)}). Set PORT to one that is free.`,
    );
  }
  return `${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}

function route(server: Server, opening: Promise<Matches>, site: string | undefined): void {
  const isForMatch = (url = ''): boolean => url.startsWith(`${MATCH_PATH}/`);
  // With `dev`, files are looked up for each request and browsers ask again, so the folder may be replaced meanwhile.
  const serveFile = site === undefined ? undefined : sirv(site, { etag: true, dev: true });
  server.on('request', (request, response) => {
    if (isForMatch(request.url))
      opening.then(
        (matches) => matches.request(request, response),
        () => response.destroy(),
      );
    else if (!serveFile) response.writeHead(404).end();
    else {
      try {
        serveFile(request, response);
      } catch {
        // It throws on a range that ends before it begins.
        response.destroy();
      }
    }
  });
  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => socket.destroy());
    if (isForMatch(request.url))
      opening.then(
        (matches) => matches.upgrade(request, socket, head),
        () => socket.destroy(),
      );
    else socket.destroy();
  });
}

function statsOf({ rooms }: Matches): ReturnType<GameHost['stats']> {
  const stats = { matches: rooms.size, players: 0, ticks: 0, lateTicks: 0 };
  for (const { host } of rooms) {
    stats.players += host?.seating.present ?? 0;
    stats.ticks += host?.simulation.world.tick ?? 0;
    stats.lateTicks += host?.lateTicks ?? 0;
  }
  return stats;
}
