/** Definitions in each format, damaged as a structure or as text. */
import assert from 'node:assert/strict';
import { stringify } from 'yaml';
import { isError } from '../../../src/syntax/diagnostic.ts';
import { readDefinition } from '../../../src/definition/read.ts';
import type { Input } from '../../../src/engine/input.ts';
import type { Dice } from '../../parity/generate.ts';
import { damageText, damageTree } from '../damage.ts';
import { answersFor, soundForm, type Draft } from '../forms.ts';
import type { Target } from '../run.ts';
import { asJson, intakeOf, type Stage } from '../stage.ts';
import { split } from '../words.ts';

const YAML_MARKS = [
  ...split('&a *a <<: ? ! !!set !!binary | >- --- ... %YAML - [ { ~'),
  '<<: *a',
  '\n',
  '\n  ',
];

/** The reader says where a text is wrong, or else gives a form that can be stored, shown and answered. */
export async function tryDefinition(stage: Stage, text: string, file: string, answers: Input = {}) {
  const { definition, diagnostics } = readDefinition(text, file);
  const lines = text.split(/\r\n?|\n/).length;
  for (const { line, column, message, fix } of diagnostics) {
    assert.ok(line >= 1 && line <= lines && column >= 1, `“${message}” is at ${line}:${column}`);
    assert.doesNotMatch(`${message} ${fix}`, /\[native code]|\[object \w+]|\bundefined\b/);
  }
  assert.equal(diagnostics.some(isError), !definition, 'A refusal must have a cause, and only a refusal');
  if (!definition) return false;
  await stage.deploy(definition);
  const body = new URLSearchParams({ _intent: 'back', _step: '1' });
  const replies = [
    await stage.send(intakeOf(definition), { method: 'POST', body, headers: { Accept: 'text/html' } }),
    await stage.send(intakeOf(definition), asJson(answers)),
    await stage.send('/api/v1/openapi.json'),
  ];
  for (const reply of replies) assert.doesNotMatch(reply.text, /\[native code]|\[object \w+]/);
  return true;
}

function print(dice: Dice, draft: Draft, extension: string): string {
  if (extension === 'json') return JSON.stringify(draft, null, dice.below(2));
  const yaml = stringify(draft, { collectionStyle: dice.pick(['any', 'any', 'flow'] as const) });
  return extension === 'md' ? `---\n${yaml}---\n\nSome *words*.\n` : yaml;
}

function withYamlMarks(dice: Dice, text: string): string {
  const words = text.split(' ');
  for (const mark of dice.times(1, 3, () => dice.pick(YAML_MARKS)))
    words.splice(dice.below(words.length), 0, mark);
  return words.join(' ');
}

export const definitions: Target = async function* (dice, stage) {
  const { draft, definition } = soundForm(dice);
  for (let made = 0; made < 10; made++) {
    const extension = dice.pick(['yaml', 'yaml', 'json', 'md']);
    const text = dice.percent(60)
      ? print(dice, damageTree(dice, draft, 2), extension)
      : dice.pick([damageText, withYamlMarks])(dice, print(dice, draft, extension));
    const answers = answersFor(dice, definition);
    yield {
      input: text,
      isTaken: () => tryDefinition(stage, text, `${definition.handle}.${extension}`, answers),
    };
  }
};
