export const canvas = document.querySelector('canvas')!;
export const button = document.querySelector('button')!;
export const worker = () => new Worker(new URL('./game.worker.ts', import.meta.url), { type: 'module' });
