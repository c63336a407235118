export const TEXTURES = 64;
export const SPRITES = 10_000;
export const SIZE = 8;

/** Every texel of every texture has a colour of its own. */
export const texel = (texture, x, y) => [texture * 4, 16 + x * 30, 16 + y * 30, 255];

/** The nth sprite's top left pixel. They overlap, so a change of order would show. */
export const cornerOf = (index) => ({ x: (index * 7919) % 787, y: (index * 104_729) % 587 });
