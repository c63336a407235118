import { boot } from '../shared/boot.page';

// `?online` joins anybody who has a seat free, and `?online=CODE` the room with that code.
const room = new URLSearchParams(location.search).get('online');
await boot({ game: () => import('./game'), online: room !== null && { room: room || undefined } });
