import { whileWanted } from '../app/abort';
import type { App } from '../app/app';
import { currentRecording } from '../app/history/replays';
import { captureError } from './errors';
import { type SizeOptions, checkCall, chooseSize } from './options';
import { PictureWorker } from './picture-worker';
import { ReplayStage } from './replay-stage';

/** A PNG of what is on screen. With a size, the game is run again up to this tick and drawn at that size. */
export async function screenshot(app: App, options: SizeOptions = {}): Promise<Blob> {
  const session = checkCall('screenshot', app, options, ['width', 'height']);
  const { canvas, stats } = app;
  if (!options.width && !options.height) {
    if (session.parts.graphics.device.gl.isContextLost())
      throw captureError(
        "The browser has taken the game's WebGL context away. Try again when the picture is back.",
      );
    app.redraw();
    const copy = await createImageBitmap(canvas);
    const holder = new OffscreenCanvas(copy.width, copy.height);
    holder.getContext('bitmaprenderer')!.transferFromImageBitmap(copy);
    return holder.convertToBlob();
  }
  const size = chooseSize(options, canvas);
  const { tick } = stats;
  return whileWanted([session.parts.signal], async (signal) => {
    const recording = await currentRecording(session);
    const stage = new ReplayStage(session.parts, recording, size, signal);
    const worker = new PictureWorker(signal);
    await Promise.all([stage.open(Math.max(tick, recording.start)), worker.open(size, 1, { type: 'png' })]);
    const [{ data }] = await worker.add(await stage.draw(1), 1);
    return new Blob([data], { type: 'image/png' });
  });
}
