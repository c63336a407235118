import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ENGINE_FOLDER = `${dirname(dirname(fileURLToPath(import.meta.url))).replaceAll('\\', '/')}/`;

export const SCRIPT = /\.([cm]?[jt]sx?|vue|svelte)($|\?)/;
