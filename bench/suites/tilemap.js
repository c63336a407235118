/** The 50×38 cells that the camera shows, and the four on each side over which it moves. */
const SCREENFUL = '58x46';

export default async function ({ open, frameCost, inkShare, alternate }) {
  const rows = [];
  for (const [name, options] of [
    ['scrolling', ''],
    ['scrolling, with collision', '&solid'],
  ]) {
    const measure = (cells) => async () => {
      const page = await open(`pages/tilemap/?cells=${cells}${options}`);
      const cost = await frameCost(page, { frames: 60, warmUp: 60 });
      const ink = await inkShare(page);
      if (ink < 0.99) throw new Error(`The map of ${cells} cells covers only ${ink} of its canvas.`);
      await page.close();
      return cost;
    };
    const [ours, peer] = await alternate(3, measure('1000x1000'), measure(SCREENFUL));
    const full = `1,000×1,000 map, ${name}: CPU a frame, worker and page together`;
    rows.push({ name: full, unit: 'ms', ours, peer, peerName: 'one screenful', limit: 1.5 });
  }
  return rows;
}
