import { MAP_NAMES } from '../../frame/features/material';

/** Texture units. A material's maps take the first ones. */
export const PANORAMA_UNIT = MAP_NAMES.length;
export const ENVIRONMENT_UNIT = PANORAMA_UNIT + 1;
export const SHADOW_UNIT = ENVIRONMENT_UNIT + 1;
