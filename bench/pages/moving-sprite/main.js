import { start } from 'tandem-engine/page';

window.app = await start({ canvas: document.querySelector('canvas') });
document.body.dataset.state = 'ready';
