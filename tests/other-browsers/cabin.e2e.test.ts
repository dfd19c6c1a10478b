import { Key } from 'selenium-webdriver';
import { expect, onTestFinished, test } from 'vitest';
import { BOOKING, cabinSite, PRICE, STORED, TYPED_PLACE } from '../examples/cabin.ts';
import { startServer } from '../support/server.ts';
import { launchOtherBrowser } from '../support/webdriver.ts';
import { visitorOf } from './visitor.ts';

const server = await startServer(await cabinSite());

test.each([
  ['Firefox', true],
  ['Firefox', false],
  ['WebKit', true],
  ['WebKit', false],
] as const)('the cabin is booked in %s (scripts: %s)', { timeout: 180_000 }, async (engine, scripts) => {
  const { driver, asked, quit } = await launchOtherBrowser(engine, { scripts });
  onTestFinished(quit);
  const person = visitorOf(driver, server.url, engine, scripts);
  const { length: before } = await server.submissions('cabin');

  async function choose(question: string, text: string, option: string) {
    if (!scripts) return person.tick(option);
    await person.find('label,legend', question);
    const boxes = await driver.findElements({ css: '[role=combobox]' });
    const shown = await Promise.all(boxes.map((box) => box.isDisplayed()));
    // Each list is the last on show when its turn comes.
    const box = boxes[shown.lastIndexOf(true)]!;
    await box.sendKeys(text);
    await person.find('[role=option]:only-child', option);
    await box.sendKeys(Key.ARROW_DOWN, Key.RETURN);
  }

  await person.open('/f/cabin');
  await person.tick('Lake house');
  await person.typeMoment('Arrival', BOOKING.arrive, ['02', '25', '2032']);
  await person.typeMoment('Departure', BOOKING.leave, ['03', '03', '2032']);
  if (scripts) {
    await driver.findElement({ css: '[type=range]' }).sendKeys(Key.END, Key.ARROW_LEFT, Key.ARROW_LEFT);
    await person.sees(PRICE);
  } else {
    // Each press of 2 moves to the next option that starts with it: 20, 21, 22.
    await person.select('How warm', '222');
  }
  const widths = `return [...document.querySelectorAll('[src*=pictures]')].map((each) => each.naturalWidth > 0)`;
  expect(await driver.executeScript(widths)).toEqual([true, true, true, true, true]);
  await person.press('Next');

  // With scripts off, it takes a post to bring each list.
  if (!scripts) await person.press('Search');
  await choose('Which railway line', 'lake', 'Lake line');
  if (!scripts) await person.press('Next');
  await choose('Where shall we meet you?', 'heron', 'Heron Bay');
  await person.type('Where do you set out from?', TYPED_PLACE);
  await person.press('Next');

  await person.sees('What would you like to do?');
  for (const [row, value] of Object.entries(BOOKING.outings))
    await driver.findElement({ css: `[name="outings.${row}"][value=${value}]` }).sendKeys(Key.SPACE);
  await choose('What goes in', 'hon', 'Honey');
  await choose('What goes in', 'cof', 'Coffee');
  await person.tick('4 of 5 stars');
  await person.press('Next');

  await person.type('Your name', BOOKING.name);
  await person.type('Your email address', BOOKING.email);
  await person.type('Type your full name to sign', BOOKING.sign);
  await person.press('Next');
  await person.sees('Heron Bay');
  await person.press('Book the cabin');
  await person.sees(`Your stay comes to ${PRICE}`);

  const added = (await server.submissions('cabin')).slice(before);
  expect(added.map(({ answers }) => answers)).toEqual([STORED]);
  expect(asked, 'requests for other hosts').toEqual([]);
});
