import { beforeAll } from 'vitest';

// Test files share a page, and a game that failed to start leaves its error panel on it.
beforeAll(() => document.body.replaceChildren());
