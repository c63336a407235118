import { boot } from '../../shared/boot.page';

// `?online` joins any arena that has a seat, and `?online=CODE` the one with that code.
const query = new URLSearchParams(location.search);
const online = query.has('online') && {
  room: query.get('online') || undefined,
  name: query.get('name') ?? undefined,
};
await boot({ game: () => import('./game'), online });
