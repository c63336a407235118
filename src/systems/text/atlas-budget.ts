import { checkOptions, describe, usageError } from '../../errors';
import { DEFAULT_PAGES, MAX_PAGES } from '../../text/atlas/atlas';
import type { RenderScene } from '../core/extraction/scene';
import type { Plugin } from '../core/plugin';
import { glyphStore } from './glyph-store';

/** Sets how many pages of 1024×1024 texels glyphs may fill before idle ones are evicted: 8 without it. */
export function glyphAtlas(options: { readonly pages?: number } = {}): Plugin {
  checkOptions('glyphAtlas', options, ['pages']);
  const { pages = DEFAULT_PAGES } = options;
  if (!Number.isInteger(pages) || pages < 1 || pages > MAX_PAGES) {
    throw usageError(
      `The glyph atlas's \`pages\` is ${describe(pages)}. Give a whole number from 1 to ${MAX_PAGES}.`,
    );
  }
  const create = (scene: RenderScene): object => {
    scene.use(glyphStore).cache.atlas.budget = pages;
    return {};
  };
  return { name: 'glyphAtlas', options, extractors: [{ renderer: 'quads', create }] };
}
