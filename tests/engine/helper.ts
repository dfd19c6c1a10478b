import { formatDiagnostic } from '../../src/syntax/diagnostic.ts';
import { readDefinition } from '../../src/definition/read.ts';
import type { Input } from '../../src/engine/input.ts';
import { judge } from '../../src/engine/judge.ts';
import { checkKeywords } from '../../src/engine/keywords.ts';
import { unknownKeys } from '../../src/engine/unknown-keys.ts';
import type { Verdict } from '../../src/engine/verdict.ts';
import { localise } from '../../src/i18n/localise.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';

const ISLAND_ENGINE = { ...SERVER_ENGINE, check: checkKeywords };

const outcomeOf = ({ answers, faults }: Verdict) => ({ answers, faults });

/** The only place in these tests that knows the engine's signatures. `fields` is a YAML list. */
export function localisedForm(fields: string, locale = 'en') {
  const { definition, diagnostics } = readDefinition(`name: Test\nfields: ${fields}\n`, 'test.yaml');
  if (!definition) throw new Error(diagnostics.map(formatDiagnostic).join('\n'));
  return localise({ ...definition, locales: [locale] });
}

export function form(fields: string, locale?: string) {
  const localised = localisedForm(fields, locale);
  return {
    onServer: (input: Input) => outcomeOf(judge(SERVER_ENGINE, localised, input)),
    onIsland: (input: Input) => outcomeOf(judge(ISLAND_ENGINE, localised, input)),
    unknownKeys: (input: Input) => unknownKeys(judge(SERVER_ENGINE, localised, input)),
  };
}

/** A form of one field, `q`. `keys` is the field's type and any more YAML keys, as in `text, maxLength: 3`. */
export function question(keys: string, locale?: string) {
  return form(`[{ key: q, label: Q, type: ${keys} }]`, locale);
}

/** The stored answer, `undefined` for none, or `{ fault: code }`. */
export function outcome(keys: string, raw: unknown, locale?: string) {
  const { answers, faults } = question(keys, locale).onServer({ q: raw });
  return faults[0] ? { fault: faults[0].code } : answers.q;
}
