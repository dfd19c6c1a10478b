import { expect, test } from 'vitest';
import type { Definition } from '../../src/engine/form.ts';
import { listOf, type Input } from '../../src/engine/input.ts';
import { judge } from '../../src/engine/judge.ts';
import { checkKeywords } from '../../src/engine/keywords.ts';
import { localise } from '../../src/i18n/localise.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { startApp } from './app.ts';
import { diceOf, generateAnswers, generateForm } from './generate.ts';
import { fillByPages } from './plain-page.ts';

const FORMS = Number(process.env.PARITY_FORMS ?? 40);
const forms = Array.from({ length: FORMS }, (_, seed) => generateForm(diceOf(`form ${seed}`), `form${seed}`));

const onIsland = (form: Definition, input: Input) =>
  judge({ ...SERVER_ENGINE, check: checkKeywords }, localise(form), input);

/** A page does not offer a hidden option, so only the API can be sent one. */
function withoutHiddenOptions(form: Definition, answers: Input): Input {
  for (const { hiddenOptions, field, scope } of onIsland(form, answers).slots.values()) {
    const sent = listOf(scope.input[field.key]);
    const kept = sent.filter((value) => !hiddenOptions?.includes(value as string));
    if (kept.length === sent.length) continue;
    scope.input[field.key] = field.type === 'select' ? undefined : kept;
    return withoutHiddenOptions(form, answers);
  }
  return answers;
}

test('the island, plain pages and the API accept the same submissions and store the same answers', async () => {
  const app = await startApp(forms);
  const seen = { accepted: 0, refused: 0, ignored: 0, longWalks: 0 };
  for (const form of forms) {
    const html = app.staticPage(form);
    for (let round = 0; round < 3; round++) {
      const answers = generateAnswers(diceOf(`${form.handle} ${round}`), form);
      const unoffered = await (await app.postJson(form.handle, answers)).json();
      expect(unoffered.errors ?? []).toEqual(onIsland(form, answers).faults);

      withoutHiddenOptions(form, answers);
      const where = `${form.handle}, round ${round}: ${JSON.stringify(answers)}`;
      const island = onIsland(form, answers);
      const api = await (await app.postJson(form.handle, answers)).json();
      const pages = await fillByPages(app, html, answers);
      expect(api.errors ?? [], where).toEqual(island.faults);
      if (api.ok) {
        expect(pages.errors, where).toBeUndefined();
        expect(await app.answersOf(api.id), where).toEqual(island.answers);
        expect(await app.answersOf(pages.location!.split('id=')[1]!), where).toEqual(island.answers);
      } else {
        expect(pages.errors?.length, where).toBeGreaterThan(0);
        const messages = island.faults.map(({ message }) => message);
        expect(messages, where).toEqual(expect.arrayContaining(pages.errors!));
      }
      seen[api.ok ? 'accepted' : 'refused']++;
      if (api.ignored) seen.ignored++;
      if (api.ok && pages.posts > 3) seen.longWalks++;
    }
  }
  // The generator must keep reaching every kind of outcome.
  for (const [outcome, count] of Object.entries(seen)) expect(count, outcome).toBeGreaterThan(FORMS / 4);
});
