import { type EventType, event } from '../event-type';

/** How the download for a change of scene is doing. */
export type SceneDownload = 'none' | 'loading' | 'failed';

/** To the page, whenever that changes. */
export const SceneDownloadChanged: EventType<SceneDownload> = event('tandem:SceneDownloadChanged');
/** From the page: the player wants another try. */
export const SceneRetry: EventType<void> = event('tandem:SceneRetry');

/** What a player reads when a scene's files cannot be loaded. */
export interface RetryText {
  readonly message?: string;
  readonly button?: string;
}
