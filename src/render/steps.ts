import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { Questionnaire } from '../engine/localised-form.ts';
import { fillCounted } from '../engine/plurals.ts';
import { fillsPage, stepsOf } from '../engine/paging.ts';
import { reviewRows } from '../engine/review.ts';
import type { Verdict } from '../engine/verdict.ts';
import { renderFields } from './fields.ts';
import { headingTag } from '../markup/markdown.ts';
import { pipedText } from '../markup/piping.ts';
import { intentButton, unseen, type View } from '../markup/question.ts';

export function hasSteps(form: Pick<Questionnaire, 'review' | 'layout'> & { pages: unknown[] }): boolean {
  return form.pages.length > 1 || !!form.review || !!form.layout;
}

/** One at a time, a new page's focus goes to its question, if that starts with a control. */
export function questionToFocus({ slots, localised }: Verdict, step: number): string | undefined {
  if (!localised.form.layout) return undefined;
  const first = [...slots.values()].find((slot) => slot.page === step && fillsPage(slot) && !slot.instances);
  return first?.type && !first.field.value && !first.field.locked ? first.path : undefined;
}

function review(verdict: Verdict, isCurrent: boolean): Element {
  const { messages } = verdict.localised;
  const rows = (isCurrent ? reviewRows(verdict) : []).map(({ path, label, text, changeable }) => {
    const about = unseen(`: ${label}`);
    const change = intentButton(`change:${path}`, { className: ['aw-quiet'] }, messages.change, about);
    return h('div', h('dt', label), h('dd', text), changeable ? h('dd', change) : null);
  });
  return h('dl.aw-review', rows);
}

/**
 * Every page is in the form, and all but one are hidden. So each post carries all the answers so far,
 * and the island turns pages without rendering any.
 */
export function renderSteps(
  verdict: Verdict,
  view: View,
  current: number,
  level: number,
  isFocused: boolean,
): Child[] {
  const { form, messages } = verdict.localised;
  const steps = stepsOf(verdict);
  const place = { number: steps.filter((step) => step <= current).length, total: steps.length };

  const progressId = `${view.id}-_progress`;
  const last = form.pages.length;
  const titleOf = (index: number): string | undefined =>
    index === last ? messages.review : form.pages[index]?.title;

  // A new step's title takes the focus, or else the progress does, so a screen reader says where the person is.
  function page(index: number, content: (level: number) => Child): Child {
    const title = titleOf(index);
    const focusable = hasSteps(form) && {
      tabIndex: -1,
      ariaDescribedBy: [progressId],
      autoFocus: isFocused && index === current,
    };
    const titleId = form.layout && title && `${view.id}-_title${index}`;
    const heading = title
      ? h(
          headingTag(level),
          { className: ['aw-step-title'], id: titleId, ...focusable },
          pipedText(title, verdict),
        )
      : null;
    const body = content(title ? level + 1 : level);
    // The focus goes straight to a question, so the screen round it says where the person is.
    const named = form.layout &&
      index < last && { role: 'group', ariaLabelledBy: [titleId, progressId].filter(Boolean).join(' ') };
    return hasSteps(form)
      ? h('div.aw-step', { hidden: index !== current, ...named }, heading, body)
      : h(null, heading, body);
  }

  const progress = h(
    'p.aw-progress',
    { tabIndex: -1, autoFocus: isFocused && !titleOf(current) },
    h('span', { id: progressId }, fillCounted(messages.progress!, place, verdict.localised.locale)),
    h('progress', { value: place.number, max: place.total, ariaHidden: 'true' }),
  );
  return [
    hasSteps(form) ? progress : null,
    ...form.pages.map(({ fields }, index) =>
      page(index, (inner) => renderFields(fields, verdict, view, inner)),
    ),
    form.review ? page(last, () => review(verdict, current === last)) : null,
  ];
}

/** Next comes first, because Enter and a browser's agent press the first submit button. */
export function renderActions(verdict: Verdict, current: number): Element {
  const { form, messages } = verdict.localised;
  const steps = stepsOf(verdict);
  const back = intentButton('back', { className: ['aw-quiet'], hidden: current <= steps[0]! }, messages.back);
  const isLast = current >= steps.at(-1)!;
  return h(
    'div.aw-actions',
    h('button', { type: 'submit' }, isLast ? messages.submit : messages.next),
    hasSteps(form) ? back : null,
    form.layout && [
      h('span.aw-enter', { ariaHidden: 'true' }, messages.pressEnter),
      h('span.aw-enter', { ariaHidden: 'true', dataInText: '' }, messages.pressCtrlEnter),
    ],
  );
}
