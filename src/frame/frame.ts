import type { CameraPose, Lens } from './camera';
import type { GroupMix, LoopState, SoundEvent, TexturePatch } from './media';
import type { SegmentPatch } from './segments';

export type Edges = readonly [left: number, bottom: number, right: number, top: number];

/** In the units of a span's space. */
export interface ClipBox {
  readonly edges: Edges;
  readonly previousEdges: Edges;
  readonly z: number;
}

/** A run of records that one renderer draws with one shader and blend mode. */
export interface Span {
  readonly renderer: string;
  readonly space: 'world' | 'screen';
  readonly clip?: ClipBox;
  /** Whether it hangs from the camera, and so keeps its place on screen when the page looks ahead. */
  readonly carried?: boolean;
  /** Spans that it has taken out of the camera's list, for its renderer to hand to `drawSpans`. */
  readonly inner?: readonly Span[];
}

/** What one camera shows. A feature may add fields of its own, by augmenting this interface. */
export interface CameraView {
  readonly lens: Lens;
  readonly pose: CameraPose;
  readonly previousPose: CameraPose;
  /** Packed colours, for the picture and for the bars around it. */
  readonly clearColor: number;
  readonly barColor: number;
  /** In drawing order. */
  readonly spans: Span[];
  /** How many of them come before the screen layers on top, which post effects leave alone. */
  worldSpans: number;
  /** Whether it draws to an image and not to the canvas. */
  readonly offscreen: boolean;
  /** The renderer whose `drawCamera` draws it, in place of the usual way. */
  drawnBy?: string;
  /** Whether a renderer's `lookAhead` turns it by input that no tick has seen yet. */
  followsInput?: boolean;
  /** On a view that the page has turned ahead, the view as the worker made it. */
  readonly simulated?: CameraView;
}

/** What the GPU needs. Drawing `cameras` may be skipped; applying the rest may not. */
export interface Picture {
  readonly cameras: CameraView[];
  readonly segmentPatches: SegmentPatch[];
  readonly texturePatches: TexturePatch[];
  /** Whatever else a renderer keeps between frames, such as geometry. */
  readonly uploads: { readonly renderer: string; readonly data: unknown }[];
  /** Ids of textures, segments and sounds that neither this frame nor a later one names. */
  readonly released: number[];
  /** Pooled, and transferred both ways. */
  readonly buffers: ArrayBuffer[];
  /** False while something that belongs in the picture is still being prepared. */
  complete: boolean;
}

export interface Message {
  readonly name: string;
  readonly payload: unknown;
  readonly tick: number;
  readonly liveOnly?: boolean;
}

/** The result of one advance, as plain data. */
export interface Frame {
  /** Records hold the poses at these two ticks. */
  readonly previousTick: number;
  readonly tick: number;
  /** Online, those two only count what the page has asked for, and this is the game's. */
  readonly matchTick?: number;
  readonly picture: Picture;
  readonly sounds: SoundEvent[];
  readonly messages: Message[];
  /** State that the page reconciles with. */
  readonly loops: LoopState[];
  readonly mix?: GroupMix;
  readonly wantsPointerLock: boolean;
  readonly readsWheel: boolean;
  readonly boundControls: readonly string[];
  /** A CSS cursor, or '' for the page's own. */
  readonly cursor: string;
  /** The game's `view`, when it has changed. */
  readonly view?: { readonly value: unknown };
  readonly entities: number;
}
