import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { Page } from '../../engine/form.ts';
import { localise, type FullLocalisedForm } from '../../i18n/localise.ts';
import { page } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { endingsFor } from './endings.ts';
import { cancelling, exitsAfter, placesStep } from './exits.ts';
import { question } from './questions.ts';
import { arrow, condition, endingLead, endingWords } from './shapes.ts';

/** A page with a condition gets a line that goes round it. */
function pageBox({ key, title, when, fields }: Page, index: number): Element {
  const heading = h('h3', { dir: 'auto' }, `${index + 1}. ${title ?? key}`);
  const box = h('div.card', heading, h('ul', ...fields.map(question)));
  if (!when) return box;
  return h('div.fork', condition('If', when), arrow(), box, h('p.otherwise', 'Otherwise skipped'));
}

/** The pages' indexes, with those that trade places together. */
function runsOf(pages: Page[]): number[][] {
  const runs: number[][] = [];
  for (const [index, { shuffle }] of pages.entries()) {
    if (shuffle && pages[index - 1]?.shuffle) runs.at(-1)!.push(index);
    else runs.push([index]);
  }
  return runs;
}

function pageSteps(localised: FullLocalisedForm): Element[] {
  const { pages } = localised.form;
  const exitsOf = exitsAfter(localised);
  const step = (index: number, next: Child): Element =>
    h('li', pageBox(pages[index]!, index), exitsOf(index), next);
  return runsOf(pages).map((run) => {
    if (run.length === 1) return step(run[0]!, arrow());
    const steps = run.map((index) => step(index, null));
    return h('li', h('div.shuffled', h('p', 'These pages come in random order'), h('ul', steps)), arrow());
  });
}

function endings(localised: FullLocalisedForm): Element {
  const items = endingsFor('complete', localised.form.thanks, localised.messages.thanks!).map(
    (ending, index) => h('li.card', endingLead(ending, index), endingWords(ending)),
  );
  return h('li', h('h3.unseen', 'Endings'), h('ul.endings', items), cancelling(localised));
}

export function flowPage(visit: FormVisit): Response {
  const localised = localise(visit.form.definition);
  const review = localised.form.review
    ? h('li', h('div.card', h('h3', localised.messages.review)), arrow())
    : null;
  const diagram = h('ol.flow', pageSteps(localised), review, placesStep(localised), endings(localised));
  return page(visit, { title: 'Flow', tab: '/flow' }, h('h2', 'Pages and branches'), diagram);
}
