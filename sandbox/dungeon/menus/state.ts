import { data, entity, resource } from 'tandem-engine';

export const Screen = resource(
  'Screen',
  {
    /** The pages that the player has opened, the last on top. */
    opened: data<string[]>([]),
    /** The page on show, its entity, and what it was built from. */
    page: '',
    root: entity(),
    builtFrom: '',
    /** The message that tells how the page's last request went. */
    status: '',
    /** The player at this machine whose keys the controls page shows. */
    seat: 0,
  },
  { side: 'local' },
);
