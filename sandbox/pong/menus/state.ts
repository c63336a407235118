import { component, entity, oneOf, resource } from 'tandem-engine';
import { LEVELS } from '../rules/state';

export const Settings = resource('Settings', { level: oneOf(LEVELS, 'normal') }, { side: 'local' });

export const Shown = resource(
  'Shown',
  {
    /** The parent of everything on the page, that page's name, and what it was built from. */
    root: entity(),
    page: '',
    description: '',
    /** Online there is no pause, so Escape only asks whether to leave. */
    asksToLeave: false,
    invitation: '',
    /** Whether hints are for fingers: by the kind of device at first, and then by what was last pressed. */
    byTouch: false,
  },
  { side: 'local' },
);

/** In the order of the cells in icons.png, in which the last is followed by its other state. */
export const ICONS = ['pause', 'fullscreen', 'mute'] as const;
/** Icons that are written. */
export const WORDS = { changeView: '3D', record: 'REC' } as const;
export const Icon = component('Icon', { choice: oneOf([...ICONS, 'changeView', 'record']) });
