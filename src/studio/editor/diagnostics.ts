import type { Element } from 'hast';
import { h } from 'hastscript';
import { isError, type Diagnostic } from '../../syntax/diagnostic.ts';
import { counted } from '../../i18n/counted.ts';
import { withCode } from '../widgets.ts';

const LISTED = 50;
const EXCERPT_LENGTH = 120;

/** Each quotes its line, because without a script a link can lead only to the text as a whole. */
export function diagnosticList(diagnostics: Diagnostic[], text: string): Element[] {
  const errors = diagnostics.filter(isError);
  const warnings = diagnostics.filter((each) => !isError(each));
  const totals = [
    errors.length && counted(errors.length, 'error'),
    warnings.length && counted(warnings.length, 'warning'),
  ];
  const total = totals.filter(Boolean).join(' and ');
  if (!total) return [h('p.verdict', 'No errors or warnings')];
  const lines = text.split('\n');
  const items = [...errors, ...warnings].slice(0, LISTED).map(({ severity, line, column, message, fix }) => {
    const excerpt = lines[line - 1]?.trim().slice(0, EXCERPT_LENGTH);
    return h(
      'li',
      { dataSeverity: severity },
      h('a', { href: '#source', dataLine: line, dataColumn: column }, `Line ${line}, column ${column}`),
      `: ${severity}: `,
      ...withCode(`${message}; ${fix}`),
      excerpt ? h('pre.muted', excerpt) : null,
    );
  });
  const rest = diagnostics.length > LISTED ? `; the first ${LISTED} are listed` : '';
  return [h('p.verdict', { className: errors.length > 0 ? ['error'] : [] }, total + rest), h('ul', items)];
}
