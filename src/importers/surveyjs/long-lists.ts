/** A list too long for a definition becomes a CSV beside it. */
import { isRecord } from '../../engine/input.ts';
import { LIMITS } from '../../engine/limits.ts';
import { takes } from '../ask-type.ts';
import { behaviour, type YamlMap } from '../imported.ts';
import type { SurveyContext } from './namespace.ts';

function csvLine(cells: string[]): string {
  return `${cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(',')}\n`;
}

/** Runs last, when every label and condition is known. */
export function moveLongList(field: YamlMap, { locales, files, ledger }: SurveyContext): void {
  const options = (field.options ?? []) as YamlMap[];
  if (options.length <= LIMITS.options || !takes(field, 'optionsFrom')) return;
  const listed = options.filter(({ exclusive }) => !exclusive);
  const fixed = options.filter(({ exclusive }) => exclusive);
  const [main] = [...locales] as [string];
  const languages = listed.some(({ label }) => isRecord(label)) ? [...locales] : [main];
  const columns = languages.map((locale) => (languages.length > 1 ? `label_${locale}` : 'label'));
  const rows = listed.map(({ value, label }) => {
    const texts = (isRecord(label) ? label : { [main]: label }) as Record<string, string | undefined>;
    return [value as string, ...languages.map((locale) => texts[locale] ?? texts[main] ?? (value as string))];
  });
  const csv = [['value', ...columns], ...rows].map(csvLine).join('');
  if (field.shuffle || listed.some(({ when, image }) => when ?? image))
    ledger.lose(field, behaviour('a very long list has lost its shuffle, pictures or conditions'));
  const label =
    languages.length > 1
      ? Object.fromEntries(languages.map((locale, index) => [locale, columns[index]]))
      : 'label';
  Object.assign(field, {
    options:
      fixed.length > 0 ? fixed.map((option) => Object.assign(option, { pinned: undefined })) : undefined,
    display: undefined,
    shuffle: undefined,
    optionsFrom: { file: files.add(field.key as string, 'csv', Buffer.from(csv)), value: 'value', label },
  });
}
