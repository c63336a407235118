import { createMatrix, fitLens, screenProjection, viewProjection } from '../../frame/camera';
import type { CameraView, Picture, Span } from '../../frame/frame';
import { hypot } from '../../math/scalar';
import type { RenderScene } from '../core/extraction/scene';
import type { TypesetText } from './typesetter';

/** Pixels to the em above which an ordinary field's texels are wide enough to blunt small details. */
const LARGE = 160;
/** Fine fields are several times the size, so a page of text under a magnifier must not get them all. */
const GLYPHS_PER_FRAME = 128;

/** Chooses the texts that are large enough on screen to be drawn from finer fields. */
export class CloseUps {
  private readonly matrix = createMatrix();
  /** Pixels that one unit covers where the projection's w is 1. */
  private magnification = 1;
  private camera?: CameraView;
  private space?: Span['space'];
  private picture?: Picture;
  private allowance = 0;

  constructor(private readonly scene: RenderScene) {}

  admits(entity: number, { largest, glyphs }: TypesetText): boolean {
    const { scene, matrix } = this;
    if (scene.camera !== this.camera || scene.space !== this.space) this.aim();
    const { x, y, z, scaleX, scaleY } = scene.graph.current;
    const w = matrix[3] * x[entity] + matrix[7] * y[entity] + matrix[11] * z[entity] + matrix[15];
    const scale = Math.max(Math.abs(scaleX[entity]), Math.abs(scaleY[entity]));
    if (largest * scale * this.magnification <= LARGE * w || glyphs.length > this.allowance) return false;
    this.allowance -= glyphs.length;
    return true;
  }

  private aim(): void {
    const { matrix } = this;
    const { camera, space, picture, world } = this.scene;
    if (picture !== this.picture) this.allowance = GLYPHS_PER_FRAME;
    Object.assign(this, { camera, space, picture });
    const fit = fitLens(camera.lens, world.input.viewport);
    if (space === 'screen') screenProjection(matrix, fit);
    else viewProjection(matrix, camera.lens, camera.pose, fit);
    this.magnification = (hypot(matrix[1], matrix[5], matrix[9]) * fit.picture.height) / 2;
  }
}
