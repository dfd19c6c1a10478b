/** The record of what was shown, after an instance has gone. */
import type { Submission } from '../../engine/submission.ts';
import type { Verdict } from '../../engine/verdict.ts';

/** The later instances move up. */
export function withoutInstance(notShown: string, repeat: string, index: number): string {
  const start = `${repeat}[`;
  const entries = notShown.split(' ').flatMap((entry) => {
    const at = entry.startsWith(start) ? parseInt(entry.slice(start.length)) : -1;
    if (at === index) return [];
    return at < index ? entry : `${start}${at - 1}${entry.slice(entry.indexOf(']', start.length))}`;
  });
  return entries.join(' ');
}

/** Instances share one order, so it loses only the questions that none of those that are left was shown. */
export function orderLeft(order: NonNullable<Submission['order']>, { slots }: Verdict): Submission['order'] {
  const names = (path: string): string => path.replace(/\[\d+]/g, '');
  const shown = new Set([...slots.values()].flatMap((slot) => (slot.shown ? names(slot.path) : [])));
  const entries = Object.entries(order).flatMap(([name, keys]): [string, string[]][] => {
    const slot = [...slots.values()].find(({ path }) => names(path) === name);
    if (name.includes('.') && name !== 'fields.pages' && !shown.has(name)) return [];
    if (!slot?.field.fields || name === 'pages') return [[name, keys]];
    const prefix = slot.instances ? `${name}.` : names(slot.scope.prefix);
    return [[name, keys.filter((key) => shown.has(prefix + key))]];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
