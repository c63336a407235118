import type { CameraPose, Fit } from '../../frame/camera';
import type { CameraView, Picture, Span } from '../../frame/frame';
import type { InputEvent, Viewport } from '../../frame/input';
import type { ShaderUse } from '../../frame/shader-use';
import type { Program } from './program';
import type { Segments } from './segments';
import type { GpuTexture, Textures } from './textures';

/** One life of a WebGL context. After a loss there is a new device, and new renderers. */
export interface RenderDevice {
  readonly gl: WebGL2RenderingContext;
  readonly textures: Textures;
  readonly segments: Segments;
  /** Whether any renderer draws solid things, so that there is a depth buffer to clear and to test. */
  readonly spatial: boolean;
  /** How many textures one draw may use. A renderer lowers it if its shader needs that. */
  textureSlots: number;
  /** In the frame being drawn. */
  drawCalls: number;
  readonly renderers: Map<string, Renderer>;
  /** Set by a renderer that compiles users' shaders. */
  shading?: UserShaders;
}

/** One of a renderer's shaders. */
export interface ProgramVariant {
  readonly key: string;
  /** Its GLSL. */
  sources(): [vertex: string, fragment: string];
  /** Sets what never changes, with the new program in use. */
  prepare?(program: Program): void;
}

/** Puts users' shaders into other renderers' programs. */
export interface UserShaders {
  /** Uses a variant with a user's shader in it, and sets the user's uniforms. Undefined until it has been sent. */
  useProgram(shader: ShaderUse, variant: ProgramVariant, blend: number): Program | undefined;
}

/** Has quads write something other than their colours, such as their normals. */
export interface QuadRestyle {
  readonly name: string;
  /** Defines `vec4 restyle(vec4 color, vec2 dx, vec2 dy)`. Bit n of its `uniform int uReplaced` is set if slot n was replaced. */
  readonly glsl: string;
  /** What to bind in place of an image, if anything. */
  replace(id: number): GpuTexture | undefined;
}

/** One camera's view of one space, at the moment being drawn. */
export interface Pass {
  readonly camera: CameraView;
  readonly space: Span['space'];
  readonly fit: Fit;
  readonly pixelRatio: number;
  /** From the previous poses (0) to the current ones (1). */
  readonly blend: number;
  /** Takes positions that count from `origin`. */
  readonly viewProjection: Float32Array;
  readonly origin: Float32Array;
  /** The camera's pose at this moment, counted from `origin`. */
  readonly pose: CameraPose;
  readonly restyle?: QuadRestyle;
  /** Makes the camera's picture the target again, after drawing elsewhere. */
  bindTarget(): void;
}

/** Draws spans. Each life of the WebGL context has its own. */
export interface Renderer {
  /** The cheapest of its shaders that a user's can join, with which that is checked when it arrives. */
  readonly plainVariant?: ProgramVariant;
  /** Draws consecutive spans of its own, in order. */
  draw(spans: readonly Span[], pass: Pass): void;
  /** Takes in one of a picture's `uploads`. */
  upload?(data: unknown): void;
  /** Draws a whole camera whose `drawnBy` names this renderer. */
  drawCamera?(camera: CameraView, viewport: Viewport, blend: number): void;
  /** Runs after the last camera. */
  endFrame?(): void;
  /** Runs on a new context, once all renderers and images are there. */
  restore?(): void;
  /** Frees what it keeps under an id. */
  release?(id: number): void;
  /** Frees all that it has made. */
  destroy(): void;
}

/** The page's half of a feature that draws, for `start({ renderers })`. */
export interface RendererType {
  readonly name: string;
  /** Whether it draws solid things, which need a depth buffer and multisampling. */
  readonly spatial?: boolean;
  /** Runs for each life of the WebGL context. */
  create(device: RenderDevice): Renderer;
  /** What must be awaited before a picture is applied, if anything. */
  prepare?(picture: Picture): Promise<void> | undefined;
  /** Turns the cameras that have `followsInput` by input that no tick has seen yet. */
  lookAhead?(picture: Picture, blend: number, input: readonly InputEvent[][]): Picture;
}
