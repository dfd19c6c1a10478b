/** Calls of the owner's tools, and the Studio drafts that they and the editor make. */
import assert from 'node:assert/strict';
import { stringify } from 'yaml';
import { damageText, damageTree } from '../damage.ts';
import { answersFor, draftForm, pathsIn, soundForm, type Draft } from '../forms.ts';
import type { Target } from '../run.ts';
import { asJson, intakeOf } from '../stage.ts';
import { oddName } from '../words.ts';
import { oddPath } from './bodies.ts';

const fieldsIn = (draft: Draft): Draft[] => draft.fields ?? draft.pages.flatMap(fieldsIn);

export const tools: Target = async function* (dice, stage) {
  const { draft, definition } = soundForm(dice);
  const form = definition.handle;
  const source = dice.percent(50)
    ? { file: `${form}.yaml`, text: stringify(draft) }
    : { file: `${form}.json`, text: JSON.stringify(draft) };
  await stage.deploy(definition, source);
  const answers = answersFor(dice, definition);
  const { id = '' } = JSON.parse((await stage.send(intakeOf(definition), asJson(answers))).text);
  const field = () => oddPath(dice, dice.pick(pathsIn(definition)).path.replace(/\[\d]/g, ''));
  const fields = () => fieldsIn(dice.pick([draft, draft, draftForm(dice)]));
  const calls: (() => [route: string, tool: string, input: object])[] = [
    () => ['read', 'get_form', { form, source: dice.percent(50) }],
    () => ['read', 'list_submissions', { form, field: field(), value: oddName(dice), limit: 2 }],
    () => ['read', 'get_submission', { id, field: field() }],
    () => ['read', 'summarize_form', { form, search: 'Zoë' }],
    () => ['write', 'add_submission_note', { id, note: 'Seen' }],
    () => ['write', 'create_form', { name: 'New', handle: oddName(dice), fields: fields() }],
    () => ['write', 'update_form_fields', { form, fields: fields() }],
    () => ['write', 'update_form_fields', { form, fields: fields() }],
    () => [dice.pick(['read', 'write']), oddName(dice), { form }],
  ];

  for (let made = 0; made < 8; made++) {
    const [route, tool, sound] = dice.pick(calls)();
    const input = dice.percent(70) ? damageTree(dice, sound, 2) : sound;
    yield {
      input: { source, tool, input: JSON.stringify(input) },
      // With no digest a write is worked out and described, but not saved.
      async isTaken() {
        const { status, text } = await stage.asOwner(`/tools/${route}`, asJson({ tool, input }));
        assert.equal(status, 200, text);
        return JSON.parse(text).success;
      },
    };
  }

  for (const text of [damageText(dice, source.text), stringify(damageTree(dice, draft))]) {
    const init = { method: 'POST', body: new URLSearchParams({ source: text }) };
    yield {
      input: text,
      isTaken: async () => (await stage.asOwner(`/forms/${form}/edit/check`, init)).status < 400,
    };
  }
};
