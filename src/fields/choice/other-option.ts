/** `other: true` stands for one more option, and a text field that shows when it is chosen. */
import type { Rule } from '../../engine/expression.ts';
import type { Option, Text } from '../../engine/form.ts';
import type { PartialField } from '../../syntax/readers/field-keys.ts';
import type { Report } from '../../syntax/report.ts';
import { flagOr, type ValueReader } from '../../syntax/readers/values.ts';
import { code } from '../../syntax/phrases.ts';
import { words } from '../../syntax/readers/author-text.ts';

export const other: ValueReader<true | Text> = flagOr(words);

export function addOtherOption(field: PartialField, report: Report): void {
  if (!field.other || !field.options) return;
  const existing = field.options.find(({ value }) => value === 'other');
  const option: Option<Text> = existing ?? { value: 'other' };
  if (!existing) report.remember(option, report.placeOf(field, 'other'));
  option.label = field.other === true ? (option.label ?? { builtIn: 'other' }) : field.other;
  option.pinned = true;
  const rest = field.options.filter((each) => each !== existing);
  field.options = [...rest, option];
  field.other = true;

  const twin = rest.find(({ value }) => value.toLowerCase() === 'other');
  if (!twin) return;
  const message = `\`other\` adds an option of its own beside ${code(twin.value)}`;
  report.warn(report.placeOf(twin), message, 'remove this one');
}

/** The rule that the option is chosen: as the answer, or as one of several. */
function isChosen(key: string, isList: boolean): Rule {
  return isList
    ? { source: `'other' in ${key}`, tree: ['among', 'other', ['get', key]] }
    : { source: `${key} == 'other'`, tree: ['eq', ['get', key], 'other'] };
}

export function otherText(field: PartialField, report: Report): PartialField | undefined {
  const { key } = field;
  if (!field.other || !field.options || !key) return undefined;
  const when = isChosen(key, field.type === 'multiselect');
  const text: PartialField = {
    key: `${key}_other`,
    type: 'text',
    label: { builtIn: 'otherText' },
    required: true,
    otherOf: key,
    when,
  };
  for (const part of [text, when]) report.remember(part, report.placeOf(field, 'other'));
  return text;
}
