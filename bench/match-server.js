// A server in a process of its own, which answers each message with what it has used so far.
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';

async function hostTandem(file) {
  const { hostGames, pong, crowd } = await import(pathToFileURL(file));
  return hostGames(
    { pong, crowd: crowd(2000) },
    { port: 0, site: dirname(file), joinsPerMinute: 10_000, roomsPerAddress: 200 },
  );
}

async function hostRelay() {
  const { Room, Server } = await import('@colyseus/core');
  const { WebSocketTransport } = await import('@colyseus/ws-transport');
  class Relay extends Room {
    maxClients = 2;
    patchRate = 1000;
    onCreate() {
      this.onMessageBytes(0, (_, bytes) => this.clients.forEach((client) => client.sendBytes(0, bytes)));
    }
  }
  const transport = new WebSocketTransport();
  const server = new Server({ transport, greet: false });
  server.define('relay', Relay);
  await server.listen(0, '127.0.0.1');
  return { url: `http://127.0.0.1:${transport.server.address().port}/`, stats: () => ({}) };
}

const [file] = process.argv.slice(2);
const { url, stats } = await (file ? hostTandem(file) : hostRelay());
process.on('message', (collects) => {
  if (collects) globalThis.gc();
  const { user, system } = process.cpuUsage();
  process.send({
    ...stats(),
    cpu: (user + system) / 1000,
    megabytes: process.memoryUsage.rss() / 1e6,
    now: performance.now(),
  });
});
process.on('disconnect', () => process.exit());
process.send(url);
