import { Application, Assets, Sprite } from 'pixi.js';

// PixiJS loads its renderer with import(), which would wait for an await at the top level.
async function main() {
  const pixi = new Application();
  await pixi.init({ width: 800, height: 600, preference: 'webgl' });
  document.body.append(pixi.canvas);
  const star = new Sprite(
    await Assets.load(new URL('../../../sandbox/pong/assets/star.png', import.meta.url).href),
  );
  pixi.stage.addChild(star);
  const stats = { tick: 0, drawCalls: 1 };
  pixi.ticker.add(({ deltaMS }) => {
    star.x += 0.03 * deltaMS;
    stats.tick++;
  });
  window.app = { stats };
  document.body.dataset.state = 'ready';
}
main();
