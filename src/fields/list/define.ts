/** The key `optionsFrom`. */
import type { Match, OptionsFrom, Text } from '../../engine/form.ts';
import { LIMITS } from '../../engine/limits.ts';
import { hasPipe } from '../../engine/pipe.ts';
import { rule } from '../../syntax/expression/rule.ts';
import { isBlankNode } from '../../syntax/node.ts';
import { code } from '../../syntax/phrases.ts';
import { byLocale } from '../../syntax/readers/author-text.ts';
import type { PartialField } from '../../syntax/readers/field-keys.ts';
import { referredFile } from '../../syntax/readers/files.ts';
import { mapOf, type Key } from '../../syntax/readers/keys.ts';
import { editedAs, text, wrongShape, type ValueReader } from '../../syntax/readers/values.ts';
import type { Report } from '../../syntax/report.ts';
import { checkFile, wordingsOf } from './check-file.ts';
import type { FileKind } from '../../syntax/readers/control.ts';

export const LIST_FILE: FileKind = { noun: 'list', extensions: ['.csv', '.tsv'], maxBytes: LIMITS.listBytes };

const EXAMPLE = '{ file: towns.csv, value: code, label: name }';
const MOST_MATCHES = 20;

const matches: ValueReader<Match[]> = {
  schema: { type: 'object', additionalProperties: rule.schema, maxProperties: MOST_MATCHES },
  control: { kind: 'matches' },
  read(node, report, name) {
    const fix = 'give each column the key of an earlier answer, such as `{ region: area }`';
    if (node.kind !== 'map') return wrongShape(node, report, name, 'map', fix);
    if (node.entries.size > MOST_MATCHES)
      return report.error(node, `${name} names ${node.entries.size} columns`, `keep to ${MOST_MATCHES}`);
    const all = [...node.entries].flatMap(([column, { key, value }]) => {
      const read = isBlankNode(value)
        ? report.error(key, `the column ${code(column)} is matched with nothing`, fix)
        : rule.read(value, report, code(column));
      if (!read) return [];
      const match = { column, rule: read };
      report.remember(match, key);
      return match;
    });
    return all.length > 0 ? all : null;
  },
};

const source = mapOf<OptionsFrom<Text>>(
  {
    noun: '`optionsFrom`',
    keys: {
      file: {
        value: referredFile(LIST_FILE),
        description: 'A CSV file with a row of headings, named from the definition’s folder.',
        label: 'List',
        hint: 'A spreadsheet saved as CSV, with a row of headings.',
        requiredAs: 'towns.csv',
      },
      value: {
        value: editedAs({ kind: 'column' }, text),
        description: 'The heading of the column that is stored.',
        label: 'Column that is stored',
        hint: 'What exports show, such as a code.',
        requiredAs: 'code',
      },
      label: {
        value: editedAs({ kind: 'column', isByLocale: true }, byLocale(text, { mayStayPlain: true })),
        description: 'The heading of the column that the visitor reads, or one for each locale.',
        label: 'Column that people read',
        hint: '',
        unset: 'The one that is stored',
      },
      match: {
        value: matches,
        description: 'By column, the earlier answer that a row’s cell must equal for the row to be offered.',
        label: 'Narrow the list',
        hint: 'Offers only the rows whose cell equals an earlier answer.',
      },
    },
    synonyms: { csv: 'file', path: 'file', name: 'value', text: 'label', filter: 'match', where: 'match' },
  },
  EXAMPLE,
);

export const optionsFromKey: Key<OptionsFrom<Text>> = {
  value: {
    ...source,
    read(node, report, name) {
      const errorsBefore = report.errors;
      const from = source.read(node, report, name) as OptionsFrom<Text> | null;
      if (from && report.errors === errorsBefore) checkFile(from, report);
      return report.errors === errorsBefore ? from : null;
    },
  },
  description: 'Takes the options from a CSV file, and lets the visitor search them.',
  label: 'Options from a file',
  hint: 'For a long list, such as towns or products. People type to find their option.',
};

function checkOwnOptions({ options = [] }: PartialField, report: Report): void {
  for (const option of options) {
    for (const key of ['when', 'capacity', 'image']) {
      if (!(key in option)) continue;
      const message = `an option beside \`optionsFrom\` cannot have ${code(key)}`;
      report.error(report.placeOf(option, key), message, 'remove it');
    }
    if (!wordingsOf(option.label).some(hasPipe)) continue;
    const message = 'an option beside `optionsFrom` cannot quote an answer';
    report.error(report.placeOf(option, 'label'), message, 'remove the `{{ … }}`');
  }
}

/** A choice needs `options`, `optionsFrom` or both. Call it before `other` adds its option. */
export function checkOptionSource(field: PartialField, report: Report): void {
  if (!report.wrote(field, 'optionsFrom')) return;
  if (field.optionsFrom) field.options ??= [];
  checkOwnOptions(field, report);
  if (field.shuffle) {
    const message = 'the options of a file cannot be shuffled';
    report.error(report.placeOf(field, 'shuffle'), message, 'remove `shuffle`');
  }
  if (field.display && field.display !== 'search') {
    const message = 'the options of a file are always searched';
    report.error(report.placeOf(field, 'display'), message, 'remove `display`');
  }
  delete field.display;
}
