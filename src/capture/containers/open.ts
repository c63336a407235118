import type { Settings } from '../options';
import type { Codecs, Container } from '../packet';
import type { Destination } from './destination';
import { gifContainer } from './gif';

export async function openContainer(
  settings: Settings,
  codecs: Codecs,
  destination: Destination,
): Promise<Container> {
  if (settings.format === 'gif') return gifContainer(settings, destination);
  if (settings.format === 'png-zip') return (await import('./png-zip')).pngZipContainer(destination);
  return (await import('./movie')).movieContainer(settings, codecs, destination);
}
