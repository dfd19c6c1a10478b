/** Keys that have no effect without another, and `seats` that can never fit. */
import type { Rule } from '../../engine/expression.ts';
import type { Definition } from '../../engine/form.ts';
import { code, count } from '../../syntax/phrases.ts';
import type { Report } from '../../syntax/report.ts';
import { boundsOf } from '../expression/bounds.ts';
import type { Outline } from '../expression/outline.ts';

function checkSeats(definition: Definition, outline: Outline, report: Report): void {
  const { seats, limit } = definition;
  const [least, most] = boundsOf(seats!.tree, outline.end);
  const place = report.placeOf(definition, 'seats');
  if (most < 1) {
    const fix = 'count the person who answers too, as in `1 + count(guests)`';
    report.error(place, '`seats` is always under 1, so no response takes a whole place', fix);
  } else if (limit !== undefined && least > limit) {
    const message = `\`seats\` is always above \`limit\` (${count(limit)}), so no response fits`;
    report.error(place, message, 'raise `limit`, or lower `seats`');
  }
}

function warnOfIdleKeys(definition: Definition, outline: Outline, report: Report): void {
  const warn = (key: string, message: string, fix: string): void =>
    report.warn(report.placeOf(definition, key), message, fix);
  if (definition.anonymous === false && definition.access !== 'invite')
    warn(
      'anonymous',
      'only invitations tie a response to a name, and this form has none',
      'add `access: invite`, or remove `anonymous`',
    );
  for (const key of ['resume', 'funnel', 'partials'] as const) {
    if (definition[key] && definition.kind === 'feedback')
      warn(key, `${code(key)} needs a page, and feedback has none`, 'remove it, or make the form a survey');
  }
  if (
    definition.partials &&
    definition.kind === 'survey' &&
    definition.pages.length === 1 &&
    !definition.review &&
    !definition.layout
  )
    warn(
      'partials',
      'unfinished answers are kept when a page is turned, and this form has one page',
      'split it into pages, or remove `partials`',
    );
  for (const { field } of outline.entries) {
    if (!field.unique || !field.locked || field.default === undefined) continue;
    const message = 'this answer is the same for everybody, so only one response can give it';
    report.warn(report.placeOf(field, 'unique'), message, 'remove `unique`, `locked` or `default`');
  }
}

export function checkPlaces(
  definition: Definition,
  outline: Outline,
  faulty: Set<Rule>,
  report: Report,
): void {
  const hasPlaces =
    report.wrote(definition, 'limit') ||
    outline.entries.some(({ field }) => field.options?.some((option) => report.wrote(option, 'capacity')));
  for (const key of ['waitlist', 'seats'] as const) {
    if (!definition[key] || hasPlaces || outline.incomplete) continue;
    const message = `${code(key)} has no effect, because nothing limits the places`;
    report.error(
      report.placeOf(definition, key),
      message,
      `set \`limit\`, give an option a \`capacity\`, or remove ${code(key)}`,
    );
  }
  for (const { field, level } of outline.entries) {
    if (!field.isBalanced || !level.repeat) continue;
    const message = 'a response is assigned once, so this cannot be inside a repeat';
    report.error(report.placeOf(field, 'type'), message, `move it above ${code(level.repeat.field.key)}`);
  }
  if (definition.seats && hasPlaces && !faulty.has(definition.seats)) checkSeats(definition, outline, report);
  warnOfIdleKeys(definition, outline, report);
}
