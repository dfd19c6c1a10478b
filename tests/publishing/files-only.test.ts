import { afterEach, expect, test } from 'vitest';
import { createToken } from '../../src/store/accounts/tokens.ts';
import { startOauth } from '../agents/in-process.ts';
import { temporaryDirectory } from '../support/files.ts';

const { services, db, askMcp, signIn } = await startOauth();
const newcomer = await signIn('owner', 'empty');
const token = await createToken(db, 'default', 'Writer', { drafts: true });
const usual = { publish: services.site.publish, contentFolder: services.site.contentFolder };

afterEach(() => void Object.assign(services.site, usual));

const welcome = async () => (await newcomer.visit('/studio/w/empty')).text();

async function saveDraft(form: string) {
  const source = 'name: Lunch\nfields: [{ key: dish, type: text, label: Dish }]\n';
  return JSON.stringify(
    await askMcp(token, 'tools/call', { name: 'save_draft', arguments: { form, source } }),
  );
}

test('with publish: false, the welcome says to deploy, except under astro dev', async () => {
  services.site.publish = false;
  expect(await welcome()).toContain('when its file is deployed');
  services.site.contentFolder = temporaryDirectory();
  expect(await welcome()).toContain('Nobody can answer until you do');
});

test('with publish: false, an agent is told to deploy, except under astro dev', async () => {
  services.site.publish = false;
  const reply = await saveDraft('lunch');
  expect(reply).toContain('askwell pull');
  expect(reply).not.toContain('/publish');
  services.site.contentFolder = temporaryDirectory();
  expect(await saveDraft('dinner')).toContain('/drafts/dinner/publish');
});
