import inter from '@fontsource/inter/files/inter-latin-400-normal.woff?url';
import { font } from 'tandem-engine';

export const labelFont = font(inter);
