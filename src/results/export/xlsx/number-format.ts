import { formatterOf, signOf } from '../../../fields/number/format/show.ts';
import { traitsOf } from '../../../fields/types.ts';
import type { Formatted } from '../../formats.ts';

/** The code by which a spreadsheet shows a number as its question does. */
export function formatCode({ type, format }: Formatted): string | undefined {
  if (!format) return undefined;
  const whole = traitsOf({ type }).percentOf!;
  const { maximumFractionDigits = 0 } = formatterOf(format, 'en', whole).resolvedOptions();
  const digits = `#,##0${maximumFractionDigits > 0 ? '.' : ''}${'0'.repeat(maximumFractionDigits)}`;
  if (format.currency) return `"${signOf(format, 'en')!.text}"${digits}`;
  // A bare percent sign multiplies by 100.
  if (format.percent && whole === 1) return `${digits}%`;
  return (format.decimals === undefined ? 'General' : digits) + (format.percent ? '"%"' : '');
}
