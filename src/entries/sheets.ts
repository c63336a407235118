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
export { NineSlice } from '../systems/sheets/nine-slice';
export { Parallax, parallax } from '../systems/sheets/parallax';
export {
  ClipEnded,
  type ClipEvent,
  ClipLooped,
  hasClipEnded,
  playClip,
  sheets,
  shownFrame,
} from '../systems/sheets/playback';
export { SheetSprite } from '../systems/sheets/sheet-sprite';
export { TilingSprite } from '../systems/sheets/tiling-sprite';
