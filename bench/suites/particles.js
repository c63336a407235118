export default async function ({ open, frameCost, inkShare, alternate }) {
  const measure = (count) => async () => {
    const page = await open(`pages/particles/?count=${count}`);
    const cost = await frameCost(page, { frames: 10, warmUp: 5 });
    // 200,000 specks of three pixels nearly fill a ring that is a third or more of the canvas.
    const ink = await inkShare(page);
    if (count ? ink < 0.3 : ink > 0)
      throw new Error(`With ${count} particles, ${ink} of the canvas has ink.`);
    await page.close();
    return cost;
  };
  const [full, empty] = await alternate(3, measure(200_000), measure(0));
  const name = '200,000 particles from 20 moving emitters: main-thread CPU added to a frame';
  return [{ name, unit: 'ms', ours: full - empty, limit: 1 }];
}
