// For plugins' halves on the page, which may also use 'tandem-engine/extend'.
export { boxOf, lineage, zoomOf } from '../../app/canvas/css-box';
export { withPicture } from '../../app/canvas/with-picture';
export { claimErrors, placePanel } from '../../app/overlays/panels';
export { type Rect } from '../../frame/camera';
export { type InputEvent } from '../../frame/input';
export {
  type Destination,
  bindDestination,
  clearCamera,
  drawCamera,
  drawSpans,
} from '../../render/core/camera-pass';
export { Program, SHADER_HEADER } from '../../render/core/program';
export { beginQuads, blendQuads, isFlat, uploadQuadIndices } from '../../render/core/quad-state';
export {
  type RenderDevice,
  type Pass,
  type ProgramVariant,
  type QuadRestyle,
  type Renderer,
  type RendererType,
  type UserShaders,
} from '../../render/core/renderer';
export { type GpuTexture, SMOOTH, type TextureSettings } from '../../render/core/textures';
export { FIRST_IMAGE_UNIT, RECORDS_UNIT, bindTexture } from '../../render/core/units';
