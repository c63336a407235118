import { type RetryText, SceneDownloadChanged, SceneRetry } from '../../frame/features/scenes';
import type { Extra } from '../extra';
import { claimErrors, placePanel } from '../overlays/panels';

const STYLES = {
  notice:
    'position:absolute;left:0;top:0;z-index:1000;box-sizing:border-box;display:grid;place-content:center;justify-items:center;' +
    'gap:20px;padding:24px;color:#fff;background:#14141c;font:18px/1.4 system-ui,sans-serif;text-align:center',
  button:
    'min-height:48px;padding:0 28px;border:0;border-radius:8px;color:#14141c;background:#fff;font:inherit;cursor:pointer',
};

/** The page's half of `scenes()`. When a scene's files fail to load, it says so and offers another try. */
export function retryNotice(text: RetryText = {}): Extra {
  return {
    name: 'scenes',
    attach(app, signal) {
      const { canvas } = app;
      const notice = createNotice(text, () => app.send(SceneRetry));
      const observer = new ResizeObserver(() => cover(canvas, notice));
      const hide = (): void => {
        observer.disconnect();
        notice.remove();
      };
      app.on(SceneDownloadChanged, (download) => {
        claimErrors(canvas, download === 'none' ? undefined : 'asset');
        if (download !== 'failed') return hide();
        cover(canvas, notice);
        for (const element of [canvas, document.documentElement]) observer.observe(element);
        // Nothing can lie over a canvas that fills the screen by itself.
        if (document.fullscreenElement === canvas) void document.exitFullscreen();
      });
      addEventListener('online', () => notice.isConnected && app.send(SceneRetry), { signal });
      signal.addEventListener('abort', () => {
        hide();
        claimErrors(canvas);
      });
    },
  };
}

function createNotice(text: RetryText, onclick: () => void): HTMLElement {
  const { message = 'This part of the game could not be loaded. Check your connection.' } = text;
  const notice = Object.assign(document.createElement('div'), { role: 'alert', className: 'tandem-retry' });
  const button = Object.assign(document.createElement('button'), { type: 'button', onclick });
  notice.style.cssText = STYLES.notice;
  button.style.cssText = STYLES.button;
  button.append(text.button ?? 'Try again');
  notice.append(message, button);
  return notice;
}

function cover(canvas: HTMLCanvasElement, notice: HTMLElement): void {
  Object.assign(notice.style, { width: `${canvas.offsetWidth}px`, height: `${canvas.offsetHeight}px` });
  placePanel(notice, canvas);
}
