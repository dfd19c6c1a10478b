import { expect, onTestFinished, test } from 'vitest';
import { controlsSite } from '../controls/forms.ts';
import { startServer } from '../support/server.ts';
import { launchOtherBrowser } from '../support/webdriver.ts';
import { visitorOf } from './visitor.ts';

const server = await startServer(await controlsSite());

test(
  'in WebKit, Back keeps the answers of a form that has autocomplete off',
  { timeout: 180_000 },
  async () => {
    const { driver, quit } = await launchOtherBrowser('WebKit', { scripts: true });
    onTestFinished(quit);
    const person = visitorOf(driver, server.url, 'WebKit', true);
    for (const path of ['/f/poll', '/host']) {
      await person.open(path);
      await person.tick('Coffee');
      await person.press('Next');
      await person.type('Name', 'Ana');
      await driver.executeScript('window.isCached = true');
      await person.open('/healthz');
      await person.back();
      // WebKit empties the controls in a task of its own.
      await driver.executeAsyncScript('setTimeout(arguments[0])');
      const state = `return [window.isCached, document.querySelector('form').autocomplete]`;
      expect(await driver.executeScript(state), path).toEqual([true, 'off']);
      expect(await person.value('Name'), path).toBe('Ana');
    }
  },
);
