/** The order that was shown, as a number for each page, question and option that is shuffled. */
import { isRepeat, type Definition, type Field, type Form } from '../../../engine/form.ts';
import { own } from '../../../engine/submission.ts';
import { traitsOf } from '../../../fields/types.ts';
import { localise } from '../../../i18n/localise.ts';
import type { Sheet } from '../sheets.ts';
import { plainLabel, plainOptions, type ExportColumn, type Labelled } from './column.ts';
import { freeName } from './fixed.ts';

/** One list of a submission's `order`. */
interface Shuffled {
  key: string;
  label: string;
  /** `about` is the question that must be in the export for the item's position to be. */
  items: (Labelled & { about?: string })[];
}

function shuffledIn(fields: Field[], prefix: string): Shuffled[] {
  return fields.flatMap((field) => {
    const key = prefix + field.key;
    const inner = shuffledIn(field.fields ?? [], isRepeat(field) ? `${key}.` : prefix);
    if (!field.shuffle) return inner;
    const items = field.fields
      ? field.fields
          .filter(({ otherOf }) => !otherOf)
          .map((member) => ({
            value: member.key,
            label: plainLabel(member.label) || member.key,
            about: traitsOf(member).answer || member.fields ? prefix + member.key : key,
          }))
      : plainOptions(field.rows ?? field.options).map((option) => ({
          ...option,
          about: field.rows ? `${key}.${option.value}` : key,
        }));
    return [{ key, label: plainLabel(field.label) || field.key, items }, ...inner];
  });
}

/** Its keys are those that `orderShown` gives. */
function shuffledOf({ pages }: Form): Shuffled[] {
  const lists = pages.flatMap(({ fields }) => shuffledIn(fields, ''));
  if (!pages.some(({ shuffle }) => shuffle)) return lists;
  const items = pages.map(({ key, title }) => ({ value: key, label: plainLabel(title ?? key) }));
  return [
    { key: 'pages', label: 'Pages', items },
    ...lists.map((list) => (list.key === 'pages' ? { ...list, key: 'fields.pages' } : list)),
  ];
}

export function orderColumns(versions: Definition[], sheet: Sheet, locale?: string): ExportColumn[] {
  const order = freeName('order', sheet);
  const columns = new Map<string, ExportColumn>();
  for (const { key, label, items } of versions.flatMap((each) => shuffledOf(localise(each, locale).form))) {
    for (const item of items) {
      const name = `${order}.${key}.${item.value}`;
      if (columns.has(name)) continue;
      const title = `Position shown: ${label}: ${item.label}`;
      columns.set(name, {
        name,
        within: [`${order}.${key}`],
        title,
        sheet,
        role: 'order',
        rarity: 'meta',
        about: item.about ? [item.about] : [],
        meaning: { kind: 'number', level: 'ordinal' },
        description: { label: `${title}. The first is 1; empty where it was not shown.`, type: 'number' },
        cell: ({ reading }) =>
          (own(reading.submission.order, key)?.indexOf(item.value) ?? -1) + 1 || undefined,
      });
    }
  }
  return [...columns.values()];
}
