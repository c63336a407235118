import { storage } from 'tandem-engine/storage/page';
import { pins } from 'tandem-engine/ui/page';
import { boot } from '../../shared/boot.page';

await boot({
  worker: () => new Worker(new URL('./game.worker.ts', import.meta.url), { type: 'module' }),
  extras: [storage('settings-example'), pins({ name: document.querySelector('input')! })],
});
