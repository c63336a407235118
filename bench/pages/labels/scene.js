export const [WIDTH, HEIGHT] = [800, 600];
export const LABELS = 1000;
export const SIZE = 12;

/** A grid of 20 by 50, from the top left. */
export const placeOf = (label) => ({ x: ((label % 20) + 0.5) * 40, y: (Math.floor(label / 20) + 0.5) * 12 });

/** Five digits, different in every frame. */
export const textOf = (label, frame) => String(10_000 + ((label * 7919 + frame * 1237) % 90_000));
