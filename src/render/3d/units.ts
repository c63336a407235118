/** Texture units. A material's maps take the first ones. */
export const MAP_UNITS = 11;
export const BACKDROP_UNIT = MAP_UNITS;
export const PANORAMA_UNIT = BACKDROP_UNIT + 1;
export const ENVIRONMENT_UNIT = PANORAMA_UNIT + 1;
export const SHADOW_UNIT = ENVIRONMENT_UNIT + 1;
