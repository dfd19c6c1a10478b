import { expect, onTestFinished, test } from 'vitest';
import { storedFor } from '../browser/person.ts';
import { captureSite } from '../signature/fixture.ts';
import { startServer } from '../support/server.ts';
import { launchOtherBrowser } from '../support/webdriver.ts';
import { PATIENCE, visitorOf } from './visitor.ts';

const server = await startServer(await captureSite());

test.each(['Firefox', 'WebKit'] as const)(
  'in %s a signature and a location outlast a reload and Back',
  { timeout: 180_000 },
  async (engine) => {
    const { driver, quit } = await launchOtherBrowser(engine, { scripts: true });
    onTestFinished(quit);
    const person = visitorOf(driver, server.url, engine, true);
    const ink = () =>
      driver.executeScript(`return document.querySelector('.aw-pad path')?.getAttribute('d')`);
    await person.open('/f/delivery');
    await person.type('Your name', engine);
    await person.type('Where is it?', '48,5 N 2,5 E');
    await person.type('Type your full name to sign', 'Zed');
    const origin = await driver.findElement({ css: '.aw-pad > svg' });
    await driver.executeScript(
      `arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })`,
      origin,
    );
    const pen = driver.actions().move({ origin, x: -100, y: 0 }).press();
    await pen.move({ origin, x: 0, y: -40 }).move({ origin, x: 90, y: 20 }).release().perform();
    const drawn = await ink();
    expect(drawn).toMatch(/^M.+L/);

    await driver.navigate().refresh();
    await expect.poll(ink, PATIENCE).toBe(drawn);
    await driver.get(`${server.url}/healthz`);
    await driver.navigate().back();
    await expect.poll(ink, PATIENCE).toBe(drawn);
    await person.press('Submit');
    await person.sees('Thank you');
    expect(await storedFor(server, engine, 'delivery')).toMatchObject([
      { answers: { place: { lat: 48.5, lng: 2.5 }, sign: { name: 'Zed.svg' } } },
    ]);
  },
);
