/** How a texture is filtered and wrapped. */
export interface Sampling {
  readonly filter: 'linear' | 'nearest';
  /** What a sprite's region shows where it reaches past the image. */
  readonly wrap: 'clamp' | 'repeat' | 'mirror';
  /** For the vertical direction, where that differs. */
  readonly wrapY?: Sampling['wrap'];
  /** Smooths the image when it is drawn small, for a third more memory. */
  readonly mipmaps: boolean;
}

/** A width and a height. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

/** RGBA bytes with straight alpha, top row first. */
export interface Pixels extends Size {
  readonly data: Uint8Array | Uint8ClampedArray;
}

/** Texels in a format of the GPU's own, which are uploaded as they are. */
export interface TextureLevels extends Size {
  readonly type: 'levels';
  /** WebGL's internal format, and the extension that it needs. With none, the texels are RGBA bytes. */
  readonly format: number;
  readonly extension: string;
  /** The image, and any mipmaps. */
  readonly levels: readonly Uint8Array[];
}

export type ImageSource =
  | TextureLevels
  | { readonly type: 'file'; readonly bytes: Uint8Array }
  | ({ readonly type: 'pixels' } & Pixels)
  /** A drawing that states this size. */
  | ({ readonly type: 'svg'; readonly markup: string } & Size)
  /** Given to `start({ images })` under this name. */
  | ({ readonly type: 'page'; readonly name: string } & Size);

/**
 * Colour is premultiplied and converted to sRGB. Data reaches shaders as stored. A surface is a model's
 * colour map: straight alpha, and filtered in linear light.
 */
export type ImageContent = 'color' | 'data' | 'surface';

export interface ImageRequest extends Sampling {
  readonly source: ImageSource;
  readonly content: ImageContent;
  /** A colour key, as 0xRRGGBB: a file's pixels of this colour become transparent. */
  readonly transparent?: number;
  /** A bitmap font's page. If it is grey on black with no transparency, it becomes white, and as opaque as it was bright. */
  readonly isFontPage?: boolean;
}

/** Texels a side. */
const MAX_PACKED_SIDE = 128;

/** Whether an image looks the same when it is drawn from a texture that it shares. Both threads ask. */
export function isPackable(
  size: Size,
  settings: Sampling & Partial<Pick<ImageRequest, 'content' | 'isFontPage'>>,
): boolean {
  const { filter, wrap, wrapY = wrap, mipmaps, content = 'color' } = settings;
  return (
    Math.max(size.width, size.height) <= MAX_PACKED_SIDE &&
    content === 'color' &&
    // The glyph shader does not read from the pack.
    !settings.isFontPage &&
    wrap === 'clamp' &&
    wrapY === 'clamp' &&
    !(mipmaps && filter === 'nearest')
  );
}

export const UNDECODABLE_IMAGE =
  'it is damaged, too large, or not a bitmap image. Export it again as PNG, JPEG or WebP.';

/** Texels a side. A device may take less. */
export const MAX_IMAGE_SIDE = 16_384;

export function checkImageSize({ width, height }: Size, deviceLimit = Infinity): void {
  const limit = Math.min(deviceLimit, MAX_IMAGE_SIDE);
  if (width <= limit && height <= limit) return;
  const taker = limit < MAX_IMAGE_SIDE ? 'this device' : 'Tandem';
  throw new Error(
    `it is ${width}×${height}, which is too large: ${taker} takes at most ${limit}×${limit}. Shrink or split it.`,
  );
}

/** A sound file's bytes, which are decoded whole, or a file that is decoded as it plays. */
export type SoundFile = Uint8Array | { readonly stream: Uint8Array | string };

/** Decodes images and sounds, and holds them under an id until a frame releases it. */
export interface MediaHost {
  addImage(id: number, request: ImageRequest): Promise<Size>;
  addSound(id: number, file: SoundFile): Promise<void>;
  /** The device's WebGL extensions. A host that draws nothing lacks this. */
  gpuExtensions?(): Promise<readonly string[]>;
}

/** New pixels for a part of a texture that the worker fills itself, such as a glyph atlas. */
export interface TexturePatch {
  readonly texture: number;
  /** Of the whole texture. A new size starts it blank. */
  readonly size: Size;
  readonly x: number;
  readonly y: number;
  /** Uploaded as they are. */
  readonly pixels: Pixels;
}

export interface SoundSettings {
  /** 1 is as recorded. */
  readonly volume: number;
  /** The playback rate: 2 is an octave up and twice as fast. */
  readonly pitch: number;
  /** From -1 (left) to 1 (right). */
  readonly pan: number;
}

export interface SoundEvent extends SoundSettings {
  /** The asset's name. */
  readonly sound: string;
  readonly media: number;
  readonly tick: number;
  readonly group: string;
}

/** The stretch of a sound that repeats, in seconds from the start of its file. */
export type LoopPoints = readonly [start: number, end: number];

export interface LoopState extends SoundSettings {
  readonly sound: string;
  readonly media: number;
  /** The same for as long as it is the same loop. */
  readonly key: number;
  readonly paused: boolean;
  readonly group: string;
  /** Without them the whole sound repeats. */
  readonly points?: LoopPoints;
  /** Seconds into the file, if the game keeps count. */
  readonly time?: number;
  /** Whether it plays to its end and not round again. */
  readonly once?: boolean;
}

/** A value, and the seconds in which to get there. */
export type Glide = readonly [to: number, seconds: number];

/** Lowers one group of sounds for as long as another is heard. */
export interface Ducking {
  readonly group: string;
  readonly under: string;
  readonly volume: number;
  /** Seconds to go down, and to come back. */
  readonly attack: number;
  readonly release: number;
}

/** What is done to whole groups of sounds. */
export interface GroupMix {
  /** By group. A cutoff is in hertz, and infinite for none. */
  readonly groups: Readonly<Record<string, { readonly cutoff: Glide; readonly volume: Glide }>>;
  readonly ducking: readonly Ducking[];
}

/** How far the game's assets have loaded. */
export interface LoadProgress {
  /** Assets. */
  readonly loaded: number;
  readonly total: number;
  /** From 0 to 1, counting partly fetched files. It never falls. */
  readonly fraction: number;
}
