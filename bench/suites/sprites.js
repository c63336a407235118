const QUERY = '?sprites=100000&textures=8';

export default async function ({ open, frameCost, inkShare, alternate }) {
  const measure = (path) => async () => {
    const page = await open(path + QUERY);
    const cost = await frameCost(page);
    // 100,000 squares of 16 pixels, placed at random on 480,000, cover 1 - e^(-10/3) = 96% of them.
    const ink = await inkShare(page);
    if (ink < 0.93 || ink > 0.98)
      throw new Error(`${path} did not draw the scene: ${ink} of its canvas has ink.`);
    await page.close();
    return cost;
  };
  const [ours, peer] = await alternate(3, measure('sandbox/stress/'), measure('pages/pixi-sprites/'));
  const name = '100,000 moving sprites, 8 textures: main-thread CPU a frame';
  return [{ name, unit: 'ms', ours, peer, peerName: 'PixiJS Sprite', limit: 1 / 5 }];
}
