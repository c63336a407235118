/** The package's version, which saves and replays carry. */
export const ENGINE_VERSION = '0.2.0';
/** That of a file which names none. */
export const FIRST_ENGINE_VERSION = '0.1.0';
