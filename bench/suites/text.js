export default async function ({ open, frameCost, inkShare, alternate }) {
  const measure = (path) => async () => {
    const page = await open(path);
    const cost = await frameCost(page);
    const ink = await inkShare(page);
    if (ink < 0.3 || ink > 0.7)
      throw new Error(`${path} did not draw the labels: ${ink} of its canvas has ink.`);
    await page.close();
    return cost;
  };
  const [ours, peer] = await alternate(3, measure('pages/labels/'), measure('pages/pixi-labels/'));
  const name = '1,000 labels that change every frame: main-thread CPU a frame';
  return [{ name, unit: 'ms', ours, peer, peerName: 'PixiJS BitmapText', limit: 1 / 5 }];
}
