/** A lit mesh's own shader takes 10 of the 16 samplers that WebGL2 guarantees. */
export const MAX_SHADER_IMAGES = 6;

/** A user's shader with its uniforms at one tick. */
export interface ShaderUse {
  readonly discards: boolean;
  /** How far `vertex` moves a vertex at most, in the geometry's units; Infinity if that is not known. */
  readonly reach: number;
  readonly id: number;
  /** How many of its uniforms are images, each of which takes a texture slot. */
  readonly images: number;
  /** In the order of the source's uniforms. An image is its texture's id. */
  readonly values: readonly (readonly number[])[];
  /** Game seconds at the previous poses and at the current ones. */
  readonly time: readonly [number, number];
}
