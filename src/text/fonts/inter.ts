import license from '@fontsource/inter/LICENSE?raw';
import dataUrl from '@fontsource/inter/files/inter-latin-400-normal.woff?inline';

/** Inter's licence asks that it go with every copy of the font, so it is a part of this value. */
export default {
  license,
  bytes: (): Uint8Array => Uint8Array.from(atob(dataUrl.split(',')[1]), (byte) => byte.charCodeAt(0)),
};
