/** What someone who signs up is told, on the ending and in a refusal. */
import { load } from 'cheerio';
import { describe, expect, test } from 'vitest';
import { thanksDocument } from '../../src/render/document.ts';
import { startSite } from '../coming-back/support.ts';
import { COURSE } from './course.ts';

// No worker runs here, so nothing is sent.
const site = await startSite({
  ASKWELL_SMTP_URL: 'smtp://127.0.0.1:2525',
  ASKWELL_MAIL_FROM: 'forms@example.org',
  ASKWELL_PUBLIC_URL: 'http://localhost',
  ASKWELL_RATE_LIMIT: 'off',
});
const mailless = await startSite();
type Form = Awaited<ReturnType<typeof site.publish>>;

const MAILED = `receipt: { to: email }\n${COURSE}`;
const EMAIL = 'fields: [{ key: email, type: email, label: Email }]';
const ADA = { email: 'ada@example.org', session: 'am' };
const MAIL_COMING = 'An email is on its way to you.';

const asIsland = ({ definition }: Form) => `?version=${definition.version}&channel=page`;

async function withScripts(form: Form, answers: object) {
  const { ending } = (await form.submit(answers, {}, asIsland(form))).body;
  return { title: ending.title ?? 'Thank you', text: load(ending.html).text() };
}

async function withoutScripts(form: Form, answers: object) {
  const page = await form.view();
  page.fill({ ...answers });
  const posted = await page.press();
  const isPrerendered = !posted.headers.get('location')!.includes('id=');
  const $ = isPrerendered
    ? load(thanksDocument(site.services, form.definition, 'en'))
    : (await site.pageOf(posted)).$;
  return { title: $('.aw-thanks h2').text(), text: $('.aw-thanks>div').text() };
}

describe.each([
  ['on', withScripts],
  ['off', withoutScripts],
])('the ending, with scripts %s,', (_, endingFor) => {
  test('says that the person has a place, and that mail is coming only if they gave an address', async () => {
    const form = await site.publish(MAILED.replace('editable: true', 'thanks: Bring shoes.'));
    expect(await endingFor(form, ADA)).toEqual({
      title: 'You have a place',
      text: `Bring shoes.${MAIL_COMING}`,
    });
    expect(await endingFor(form, { session: 'am' })).toEqual({
      title: 'You have a place',
      text: 'Bring shoes.',
    });
  });

  test('gives no place to someone who took none, nor to a survey with a limit', async () => {
    const course = await site.publish(COURSE);
    expect((await endingFor(course, { session: 'none' })).title).toBe('Thank you');
    expect((await endingFor(course, { session: 'am', people: 0 })).title).toBe('Thank you');
    const usual = { title: 'Thank you', text: 'Your answers have been saved.' };
    const { email } = ADA;
    expect(await endingFor(await site.publish(`limit: 9\n${EMAIL}`), { email })).toEqual(usual);
    const queued = await site.publish(`limit: 9\nwaitlist: true\n${EMAIL}`);
    expect((await endingFor(queued, { email })).title).toBe('You have a place');
    const contact = await site.publish(`receipt: { to: email }\n${EMAIL}`);
    expect(await endingFor(contact, { email })).toEqual({ ...usual, text: usual.text + MAIL_COMING });
  });

  test('tells a pair, and nobody who waits alone, that they did not all fit', async () => {
    const form = await site.publish(COURSE);
    expect(await endingFor(form, { session: 'pm', people: 2 })).toEqual({
      title: 'You are on the waiting list',
      text: expect.stringContaining('more places than were free (needed: 2)'),
    });
    await form.submit({ session: 'pm' });
    const alone = await endingFor(form, { session: 'pm' });
    expect(alone.text).toContain('waiting list: 2');
    expect(alone.text).not.toContain('needed');
  });
});

test('no mail is promised by a server that cannot send it, nor after an edit', async () => {
  expect((await withScripts(await mailless.publish(MAILED), ADA)).text).not.toContain(MAIL_COMING);
  const { form, edit } = await site.signedUp(MAILED, ADA);
  const { ending } = (await form.submit(ADA, {}, `${asIsland(form)}&_edit=${edit}`)).body;
  expect(ending.html).toContain('You have a place.');
  expect(ending.html).not.toContain(MAIL_COMING);
});

test('the edit link of someone who is not coming claims no place', async () => {
  const { open } = await site.signedUp(COURSE, { session: 'none' });
  expect((await open()).text).toContain('We have your answers.');
});

test('a second sign-up is pointed to the link in its receipt, only where there is one', async () => {
  async function refusal(on: typeof site, yaml: string) {
    const { form } = await on.signedUp(yaml, ADA);
    return (await form.submit(ADA)).body.errors[0].message;
  }
  const plain = 'We already have a response with this email address';
  expect(await refusal(site, MAILED)).toMatch(/^We already have .* use the link in the email/);
  expect(await refusal(site, COURSE)).toBe(plain);
  expect(await refusal(site, MAILED.replace('editable: true', ''))).toBe(plain);
  expect(await refusal(mailless, MAILED)).toBe(plain);
});

test('an address that is twice in one response is not blamed on another', async () => {
  const form = await site.publish(
    'fields: [{ key: guests, type: repeat, label: Guests, fields: [{ key: email, type: email, label: Email, unique: true }] }]',
  );
  const { email } = ADA;
  const { errors } = (await form.submit({ guests: [{ email }, { email }] })).body;
  expect(errors[0].message).toContain('has already been used');
});

test.each([
  ['an option', COURSE, 'Morning'],
  ['the form', `limit: 2\n${COURSE.replace('capacity: 2', 'capacity: 9')}`, 'Test'],
])('an edit that asks %s for too much counts only free places, and keeps its own', async (_, yaml, name) => {
  const { form, mine } = await site.signedUp(yaml, ADA);
  const refusal = async (people: number) => (await mine.put({ ...ADA, people })).body.errors[0].message;
  const kept = 'Nothing has changed, and you keep your place';
  expect(await refusal(3)).toBe(`“${name}” has no room for that many more (left: 1). ${kept}`);
  await form.submit({ session: 'am' });
  expect(await refusal(2)).toBe(`“${name}” has no room for more. ${kept}`);
  expect((await mine.get()).body).toMatchObject({ outcome: 'complete', answers: ADA });
});

test('a thanks page offers a new response only where the form would take it', async () => {
  async function offers(access: string) {
    const { definition } = await site.publish(`${access}\n${EMAIL}`);
    return load(thanksDocument(site.services, definition, 'en'))('.aw-thanks>a:not([hidden])').length;
  }
  expect([await offers(''), await offers('access: invite'), await offers('access: key')]).toEqual([1, 0, 0]);
});
