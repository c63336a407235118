import { defineBrowserProvider } from '@vitest/browser';
import { openFirefox, openWebKit } from '../../../scripts/other-browsers.js';

const OPENERS = { webkit: openWebKit, firefox: openFirefox };

/** Has vitest run its tests in the machine's own WebKit or Firefox. They have no `userEvent`; see tests/support/user.ts. */
export const installedBrowsers = () =>
  defineBrowserProvider({
    name: 'installed',
    supportedBrowser: Object.keys(OPENERS),
    providerFactory(project) {
      const browsers = [];
      return {
        name: 'installed',
        supportsParallelism: false,
        getCommandsContext: () => ({ act: browsers.at(-1)?.act }),
        openPage: async (_, url) => void browsers.push(await OPENERS[project.config.browser.name](url)),
        close: () => Promise.all(browsers.splice(0).map((browser) => browser.close())),
      };
    },
  });

/** A command by which a test gives the browser WebDriver's actions. */
export const performActions = ({ act }, actions) => act(actions);
