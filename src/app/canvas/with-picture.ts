import type { App } from '../app';

/**
 * Draws the frame on screen afresh, with or without the screen layers on top, and calls `read` while the canvas holds it.
 * The player does not see that. Without a picture to draw, it returns undefined.
 */
export function withPicture<T>(
  app: App,
  screenLayers: boolean,
  read: (canvas: HTMLCanvasElement) => T,
): T | undefined {
  const { pump, parts } = app.session;
  const picture = pump.current?.picture;
  if (!picture || parts.graphics.device.gl.isContextLost()) return undefined;
  const cameras = picture.cameras.map((camera) =>
    screenLayers || camera.offscreen
      ? camera
      : { ...camera, spans: camera.spans.slice(0, camera.worldSpans) },
  );
  try {
    parts.graphics.draw({ ...picture, cameras }, 1, parts.size.viewport);
    return read(app.canvas);
  } finally {
    app.redraw();
  }
}
