export default async function ({ open, frameCost, inkShare, alternate }) {
  const measure = (count) => async () => {
    const page = await open(`pages/lights/?count=${count}`);
    const cost = await frameCost(page, { frames: 10, warmUp: 5 });
    const ink = await inkShare(page);
    if (count ? ink < 0.8 : ink > 0) throw new Error(`With ${count} lights, ${ink} of the canvas is lit.`);
    await page.close();
    return cost;
  };
  const [lit, unlit] = await alternate(3, measure(64), measure(0));
  const name = '64 moving lights with shadows among 2,000 wall edges: main-thread CPU added to a frame';
  return [{ name, unit: 'ms', ours: lit - unlit, limit: 1 }];
}
