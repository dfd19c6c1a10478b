/** The main visitor flows, for each browser that Playwright cannot drive as a system installs it. */
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { fixtureSite } from '../browser/fixture.ts';
import { ANSWERS, storedFor } from '../browser/person.ts';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { startLine, type Line } from '../support/line.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { launchOtherBrowser, type Engine } from '../support/webdriver.ts';
import { PATIENCE, visitorOf, type Visitor } from './visitor.ts';

const TYPED = {
  'Your email': ANSWERS.email,
  'Your website': ANSWERS.site,
  'Your phone': ANSWERS.phone,
  Guests: '1,234',
  'Your story': ANSWERS.story,
};

const TICKED = [
  ['6', 'The talks'],
  ['4', 'The venue'],
  ['0', 'Would you recommend us?'],
  ['Member of staff', 'Your job'],
  ['01', 'Your diet'],
  ['No', 'Coming again?'],
  ['I accept the terms', undefined],
] as const;

export function describeFlows(engine: Engine) {
  describe.each([
    ['on', true],
    ['off', false],
  ])(`${engine} with scripts %s`, { timeout: 180_000 }, (_, scripts) => {
    let server: TestServer;
    let line: Line;
    let browser: Awaited<ReturnType<typeof launchOtherBrowser>>;
    let person: Visitor;

    beforeAll(async () => {
      [server, browser] = await Promise.all([
        fixtureSite().then(startServer),
        launchOtherBrowser(engine, { scripts }),
      ]);
      return browser.quit;
    });

    // A new line is a new origin, so no test meets another's drafts.
    beforeEach(async () => {
      line = await startLine(server);
      person = visitorOf(browser.driver, line.url, engine, scripts);
    });

    afterEach(() => expect(browser.asked, 'requests for other hosts').toEqual([]));

    const stored = async (handle: string, who: string) =>
      (await storedFor(server, who, handle)).map(({ answers }) => answers);

    async function submit() {
      await person.press('Submit');
      await person.sees('Thank you');
    }

    test('the page runs its script only where scripts are on', async () => {
      await person.open('/f/every');
      const isEnhanced = `return document.querySelector('[data-askwell]').matches(':defined')`;
      expect(await browser.driver.executeScript(isEnhanced)).toBe(scripts);
    });

    test('the common types outlast an error, and are stored', async () => {
      const who = '"><i>Zoë</i>';
      const typed = { ...TYPED, 'Your name': who, 'Your email': 'zoe@' };
      await person.open('/f/every');
      for (const [label, text] of Object.entries(typed)) await person.type(label, text);
      for (const [label, group] of TICKED) await person.tick(label, group);
      await person.typeMoment('Arrival', ANSWERS.day, ['03', '01', '2027']);
      await person.select('Best month', 'Mar');
      await person.press('Submit');

      await expect.poll(person.problems, PATIENCE).toEqual([expect.stringContaining('“Your email”')]);
      expect(await browser.driver.getTitle()).toBe('Error: Every type');
      for (const [label, text] of Object.entries({ ...typed, Arrival: ANSWERS.day, 'Best month': 'Mar' }))
        expect(await person.value(label), label).toBe(text);
      for (const [label, group] of TICKED) expect(await person.isTicked(label, group), label).toBe(true);

      await person.press('Enter an email address', { leaves: false });
      const focused = () => browser.driver.executeScript('return document.activeElement.name');
      await expect.poll(focused, PATIENCE).toBe('email');
      await person.type('Your email', ANSWERS.email);
      await submit();
      await person.sees('See you in autumn.');
      expect(await stored('every', who)).toEqual([{ who, ...ANSWERS }]);
    });

    test('a matrix, a ranking, other, a shuffle, times, defaults and a link’s values are stored', async () => {
      await person.open('/f/kinds?source=poster&team=Blue');
      await person.type('Your name', 'Kinds');
      await person.tick('Good', 'Venue');
      await person.tick('Poor', 'Food');
      for (const [index, drink] of ['Water', 'Tea', 'Coffee'].entries())
        await person.select(`Place ${index + 1}`, drink);
      await person.tick('Other', 'You avoid');
      await person.type('Please specify', 'Nuts');
      await person.tick('K', 'A letter');
      await person.typeMoment('Wake-up call', '06:30', ['06', '30']);
      await person.typeMoment('Departure', '2027-03-01T11:15', ['03', '01', '2027', '11', '15']);
      await submit();
      expect(await stored('kinds', 'Kinds')).toEqual([
        {
          who: 'Kinds',
          rating: { Venue: 'Good', Food: 'Poor' },
          order: ['Water', 'Tea', 'Coffee'],
          diet: ['other'],
          diet_other: 'Nuts',
          letter: 'K',
          size: 'M',
          plan: 'Basic',
          team: 'Blue',
          source: 'poster',
          at: '06:30',
          leaving: '2027-03-01T11:15',
        },
      ]);
    });

    test('conditions show and hide questions, and a hidden answer is not stored', async () => {
      await person.open('/f/logic');
      await person.type('Your name', 'Walker');
      expect(await person.text()).not.toMatch(/Which fuel|Garage/);
      await person.tick('Yes', 'Do you drive?');
      await person.sees('Garage');
      await person.tick('Electric', 'Which fuel?');
      await person.type('Which plug', 'Type 2');
      await person.tick('No', 'Do you drive?');
      expect(await person.text()).not.toMatch(/Which fuel|Which plug|Garage/);
      await person.type('Nights', '2');
      await submit();
      await person.sees('Enjoy the walk.');
      expect(await stored('logic', 'Walker')).toEqual([{ who: 'Walker', car: false, nights: 2, price: 80 }]);
    });

    test('pages, both kinds of Back, repeats and the review', async () => {
      await person.open('/f/trip');
      await person.type('Your name', 'Host');
      await person.tick('Yes', 'Bringing anyone?');
      await person.press('Next');
      await person.sees('Your party');
      await person.back();
      expect(await person.value('Your name')).toBe('Host');
      await person.press('Next');

      await person.type('Name', 'Ann', 'Guest 1');
      await person.press('Add another: Guests');
      await person.type('Name', 'Bo', 'Guest 2');
      await person.tick('Fish', 'Guest 2');
      await person.type('Sauce', 'Dill', 'Guest 2');
      await person.press('Add: Bags', { group: 'Guest 2' });
      await person.type('Kilos', '7.5', 'Guest 2');
      await person.press('Remove Guest 1');
      await person.press('Next');
      await person.type('Your town', 'Évora');
      await person.press('Back');
      expect(await person.value('Name', 'Guest 1')).toBe('Bo');
      await person.press('Next');
      await person.sees('Last things');
      await person.press('Next');
      await person.sees('Check your answers');
      expect(await person.text()).toMatch(/Host[^]*Bo[^]*Fish[^]*Dill[^]*7\.5[^]*Évora/);
      await submit();
      const guests = [{ name: 'Bo', meal: 'Fish', sauce: 'Dill', bags: [{ kilos: 7.5 }] }];
      expect(await stored('trip', 'Host')).toEqual([
        { who: 'Host', company: true, source: 'web', guests, seats: 2, town: 'Évora' },
      ]);
    });

    test('an upload outlasts an error, and is stored', async () => {
      const [folder, content] = [temporaryDirectory(), '%PDF-1.7\nA life\n'];
      writeFiles(folder, { 'Zoë’s CV.pdf': content });
      await person.open('/f/papers');
      await person.upload('Your CV', join(folder, 'Zoë’s CV.pdf'));
      await person.press('Submit');
      await expect.poll(person.problems, PATIENCE).toEqual(['Answer “Your name”']);
      expect(await person.isTicked('Zoë’s CV.pdf')).toBe(true);
      await person.type('Your name', 'Applicant');
      await submit();
      expect(await stored('papers', 'Applicant')).toMatchObject([
        { cv: { name: 'Zoë’s CV.pdf', size: content.length } },
      ]);
    });

    test('a change of language keeps the page and the answers', async () => {
      await person.open('/f/tongues');
      await person.type('Your name', 'Alta');
      await person.press('Next');
      await person.type('Metres', '1.85');
      await person.press('Português', { leaves: true });
      expect(await person.value('Metros')).toBe('1,85');
      await person.press('Enviar');
      await person.sees('Obrigad');
      expect(await storedFor(server, 'Alta', 'tongues')).toMatchObject([
        { locale: 'pt', answers: { metres: 1.85 } },
      ]);
    });

    // With scripts off there is no draft, and a later page's reload asks the person whether to post again.
    test('after a reload, what is on the screen is what is stored', async () => {
      await person.open('/f/kinds');
      await person.type('Your name', 'Reloader');
      await person.tick('C', 'A letter');
      await person.reload();
      if (scripts) await person.sees('We kept your answers');
      const isKept = await person.isTicked('C', 'A letter');
      if (scripts) expect([await person.value('Your name'), isKept]).toEqual(['Reloader', true]);
      await person.type('Your name', 'Reloader');
      await submit();
      expect((await stored('kinds', 'Reloader')).map(({ letter }) => letter)).toEqual([
        isKept ? 'C' : undefined,
      ]);
    });

    test('Back after a submit shows the next person nothing, and equal answers are a second submission', async () => {
      await person.open('/f/kiosk');
      await person.type('Your name', 'Twin');
      await submit();
      if (scripts) await person.open('/none');
      await person.back();
      if ((await person.text()).includes('Thank you')) await person.press('Start a new response');
      expect(await person.value('Your name')).toBe('');
      await person.type('Your name', 'Twin');
      await submit();
      expect(await stored('kiosk', 'Twin')).toHaveLength(2);
    });

    test('Back from another page keeps a shuffled choice', async () => {
      await person.open('/f/kinds');
      await person.type('Your name', 'Returner');
      await person.tick('D', 'A letter');
      await person.open('/none');
      await person.back();
      expect(await person.isTicked('D', 'A letter')).toBe(true);
      await submit();
      expect(await stored('kinds', 'Returner')).toMatchObject([{ letter: 'D' }]);
    });

    // WebKit's driver stops answering in this flow with scripts off, where Back leads to the page of a post.
    if (scripts || engine === 'Firefox') {
      test('after several pages and a change of language, no step Back shows what was sent', async () => {
        await person.open('/none');
        await person.open('/f/tongues');
        await person.type('Your name', 'Secreta');
        await person.press('Next');
        await person.type('Metres', '1.77');
        await person.press('Português', { leaves: true });
        await person.press('Enviar');
        await person.sees('Obrigad');
        const seen = [];
        for (let step = 0; step < (scripts ? 2 : 3); step++) {
          // A page that Firefox was told to forget has "expired", which its driver reports as an error.
          await person.back().catch((error: Error) => expect(error.message).toContain('e=notCached'));
          seen.push(await person.allValues());
        }
        expect(seen.join('\n')).not.toMatch(/Secreta|1[.,]77/);
      });
    }

    test('the last place is taken and given back at an edit link, and the next person is screened out', async () => {
      await person.open('/f/evening');
      await person.type('Your name', 'Potter');
      await person.press('Next');
      await person.sees('Places left: 1');
      await person.tick('Wheel', 'Your table');
      await person.press('Submit');
      await person.sees('You have a place');
      await person.press('Change or cancel your response', { leaves: true });
      expect(await person.value('Your name')).toBe('Potter');
      await person.press('Next');
      await person.sees('Your place');
      await person.tick('Bench', 'Your table');
      await person.press('Save changes');
      await person.sees('Your changes have been saved');
      expect(await stored('evening', 'Potter')).toMatchObject([{ table: 'Bench' }]);

      await person.open('/f/evening');
      expect(await person.value('Your name')).toBe('');
      await person.type('Your name', 'Pupil');
      await person.type('Your age', '15');
      await person.press('Next');
      await person.sees('This class is for adults.');
      expect(await storedFor(server, 'Pupil', 'evening')).toMatchObject([{ outcome: 'screened' }]);
    });

    test('a double click on Submit stores one', async () => {
      await person.open('/f/kiosk');
      await person.type('Your name', 'Twice');
      const button = await person.find('button', 'Submit');
      // The first reply is late, so the second click still finds the form.
      const release = line.hold(/^POST/);
      const clicks = browser.driver
        .actions()
        .move({ origin: button })
        .press()
        .release()
        .pause(300)
        .press()
        .release()
        .perform();
      await expect.poll(() => line.waiting, PATIENCE).toBeGreaterThan(0);
      await Promise.race([clicks, sleep(2000)]);
      release();
      await clicks;
      await person.sees('Thank you');
      expect(await stored('kiosk', 'Twice')).toHaveLength(1);
    });
  });
}
