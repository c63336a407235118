import type { TandemError } from '../../errors';
import { fromErrorData } from '../../workers/game-client';
import type { AdvanceReply } from '../../workers/protocol';
import type { InputQueue } from '../input/input-queue';

/** Sends the worker's news of lazy assets back to it as input, and reports each failure once. */
export class AssetRelay {
  private readonly failed = new Set<string>();

  constructor(private readonly page: { readonly input: InputQueue; report(error: TandemError): void }) {}

  /** The worker names an asset in every reply until a tick has heard of it. */
  relay({ settledAssets }: AdvanceReply): void {
    for (const name of this.failed) {
      if (!settledAssets.some((asset) => asset.name === name)) this.failed.delete(name);
    }
    for (const { name, error } of settledAssets) {
      this.page.input.push({ type: 'asset', name, failed: !!error });
      if (!error || this.failed.has(name)) continue;
      this.failed.add(name);
      this.page.report(fromErrorData(error));
    }
  }
}
