// The crowd that both engines draw. Each robot blends a walk and a run in step, by a weight that keeps changing.
export const COUNT = 200;
export const CAMERA = { position: [0, 13, 19], target: [0, 0, 1], fov: Math.PI / 4 };

export const placeOf = (i) => ({ x: ((i % 20) - 9.5) * 0.9, z: (Math.floor(i / 20) - 4.5) * 1.6 });

/** From 0.1 to 0.9, so that both clips always count. */
export const runWeight = (i, seconds) => 0.1 + 0.8 * Math.abs(((seconds * 0.3 + i * 0.37) % 2) - 1);
