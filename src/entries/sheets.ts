// For game code. Everything here is drawn as quads, so the page needs no half of its own.
export type { ClipOptions } from '../assets/sheets/clips';
export {
  type GridOptions,
  type SheetAsset,
  type SheetOptions,
  gridSheet,
  sheet,
} from '../assets/sheets/sheet';
export type { Borders, SheetClip, SheetData, SheetFrame } from '../assets/sheets/sheet-data';
export { NineSlice } from '../systems/2d/sheets/nine-slice';
export { Parallax, parallax } from '../systems/2d/sheets/parallax';
export {
  ClipEnded,
  type ClipEvent,
  ClipLooped,
  hasClipEnded,
  playClip,
  sheets,
  shownFrame,
} from '../systems/2d/sheets/playback';
export { SheetSprite } from '../systems/2d/sheets/sheet-sprite';
export { TilingSprite } from '../systems/2d/sheets/tiling-sprite';
