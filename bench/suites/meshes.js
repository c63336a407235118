// A turned cube of side 5 shows about 37 pixels, so 10,000 at random cover 1 - e^(-0.78) = 54% of 480,000.
const SCENE = { ink: [0.48, 0.6], colors: [5000, Infinity] };
const ONE_COLOR = { ...SCENE, colors: [20, Infinity] };
const PEERS = [
  { peerName: 'three.js Mesh', path: 'pages/three-cubes/?meshes=10000', limit: 1 / 8 },
  {
    peerName: 'three.js Mesh, one material',
    path: 'pages/three-cubes/?meshes=10000&shared=1',
    limit: 1 / 5,
    scene: ONE_COLOR,
  },
  { peerName: 'three.js InstancedMesh', path: 'pages/three-cubes/?meshes=10000&instanced=1', limit: 1 },
];

export default async function ({ open, alternate, wantsPeer, whileDrawing, frameTimes, tickCost }) {
  const measure = (path, scene, more) => async () => {
    const page = await open(path);
    const times = await whileDrawing(page, scene, () => frameTimes(page, { frames: 16, warmUp: 10 }));
    const tick = await more?.(page);
    await page.close();
    return { ...times, tick };
  };
  const peers = PEERS.filter(({ peerName }) => wantsPeer(peerName));
  const [ours, ...theirs] = await alternate(
    3,
    measure('sandbox/stress/?meshes=10000', SCENE, (page) => tickCost(page, { frames: 8, warmUp: 2 })),
    ...peers.map(({ path, scene = SCENE }) => measure(path, scene)),
  );
  const row = (what, value) => ({ name: `10,000 moving lit cubes: ${what}`, unit: 'ms', ours: value });
  const main = row('main-thread CPU a frame', ours.main);
  const toFirstPeer = peers.length && { peer: theirs[0].wall, peerName: peers[0].peerName, limit: 1 };
  return [
    ...(peers.length
      ? peers.map(({ peerName, limit }, i) => ({ ...main, peer: theirs[i].main, peerName, limit }))
      : [main]),
    row('worker CPU for one tick and one frame', ours.tick.worker),
    { ...row('whole frame on SwiftShader, by the clock', ours.wall), ...toFirstPeer },
  ];
}
