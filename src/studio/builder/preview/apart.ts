/** The costly part of a preview, which runs in the thread of `runApart` so that it holds up no live form. */
import { Catalogue } from '../../../catalogue/catalogue.ts';
import { holdListsHere } from '../../../check/contents-apart.ts';
import type { FormAssets, Site } from '../../../config/site.ts';
import { fieldsOf, type Definition, type Field, type Form, type Page } from '../../../engine/form.ts';
import type { Input } from '../../../engine/input.ts';
import { judge } from '../../../engine/judge.ts';
import { importSiteTypes } from '../../../fields/custom/site-types.ts';
import { engineFor } from '../../../fields/server-engine.ts';
import { localise } from '../../../i18n/localise.ts';
import { StepMeter } from '../../../intake/meter.ts';
import { stringify } from '../../../markup/stringify.ts';
import { endingForIsland } from '../../../render/ending.ts';
import { renderForm } from '../../../render/form.ts';
import { resolveLinks } from '../../../render/links.ts';
import type { Condition, EndingReply, Part, Rendering, Sending } from './protocol.ts';
import { earlyEnd, emptyRoom, rehearse, type Room } from '../../../check/rehearse.ts';
import { placeRulesOf } from '../../../engine/claims.ts';
import { asDrawn } from '../../../engine/drawn.ts';
import { hasStarts } from '../../../engine/outcome.ts';
import { needingNoLink } from '../../../engine/required-link.ts';
import type { Answers } from '../../../engine/submission.ts';
import { ANSWER_TYPES } from '../../../fields/types.ts';
import type { OptionsReply } from '../../../fields/list/option-list.ts';
import { searchList } from '../../../intake/lists/search.ts';

export const APART = import.meta.url;

export interface Showing {
  site: Site;
  typesCode?: string;
  definition: Definition;
  locale?: string;
  /** The definition has none, so that its page is never full. */
  limit?: number;
}

function conditionsOf(form: Form): Condition[] {
  return fieldsOf(form)
    .filter(({ isBalanced }) => isBalanced)
    .map(({ key, label, options = [] }) => ({
      key,
      label: label || key,
      options: options.map(({ value, label: words = value }) => [value, words]),
    }));
}

function partOf({ key, fields }: Page | Field): Part {
  // The box for "Other" is a field that the text does not list.
  return { key, fields: fields?.filter(({ otherOf }) => !otherOf).map(partOf) };
}

export async function renderHere(
  showing: Showing & { assets: FormAssets },
): Promise<Pick<Rendering, 'html' | 'locale' | 'dir' | 'conditions' | 'canBeFull' | 'pages'>> {
  const { site, definition, assets } = showing;
  await holdListsHere([definition]);
  const islands = { [definition.handle]: { ...assets, version: definition.version } };
  const catalogue = new Catalogue({ definitions: [definition], islands, theme: '', styles: {} });
  catalogue.types = await importSiteTypes(showing.typesCode);
  const localised = needingNoLink(ANSWER_TYPES, localise(definition, showing.locale));
  const placement = { id: 'aw', tool: '', level: 1 };
  const { form } = localised;
  const conditions = conditionsOf(form);
  // With its values given, the page asks for no start.
  const assigned = Object.fromEntries(conditions.map(({ key, options }) => [key, options[0]![0]]));
  const state = { meter: new StepMeter(), assigned: hasStarts(form) ? assigned : undefined };
  const { root } = renderForm({ site, catalogue }, localised, placement, state);
  // Outside a page that is being loaded, what a `<noscript>` holds would be fetched.
  for (const each of root.children.filter((child) => child.type === 'element'))
    each.children = each.children.filter((child) => child.type !== 'element' || child.tagName !== 'noscript');
  return {
    html: stringify([resolveLinks(site, root)]),
    locale: localised.locale,
    dir: localised.dir,
    conditions,
    pages: form.pages.map(partOf),
    canBeFull: !!(form.waitlist ?? form.quotas),
  };
}

export interface Trying extends Omit<Sending, 'answers'> {
  answers: Input;
  /** Every quota is full and, where there is a waiting list, every place is taken. */
  isFull?: boolean;
}

/** After a page turn, an empty reply lets the person go on. */
export async function endingHere(showing: Showing & Trying): Promise<EndingReply> {
  const { site, limit, answers, page, seed, isFull } = showing;
  await holdListsHere([showing.definition]);
  const engine = { ...engineFor(await importSiteTypes(showing.typesCode)), meter: new StepMeter() };
  const localised = asDrawn(
    ANSWER_TYPES,
    needingNoLink(ANSWER_TYPES, localise(showing.definition, showing.locale)),
    {
      seed,
      assigned: answers as Answers,
    },
  );
  const { form } = localised;
  const whole = judge(engine, localised, answers);
  const rules = placeRulesOf({ ...form, limit });
  const usual = emptyRoom(rules);
  const room: Room = (pool) => {
    const isLimited =
      pool.kind === 'quota' || (form.waitlist && pool.kind !== 'unique' && usual(pool) < Infinity);
    return isFull && isLimited ? 0 : Infinity;
  };
  const step = form.pages.findIndex(({ key }) => key === page);
  const verdict =
    page === undefined
      ? rehearse(form, rules, whole, room).verdict
      : earlyEnd(form, whole, room, step < 0 ? undefined : step - 1);
  if (!verdict) return {};
  if (!verdict.outcome) return { errors: verdict.faults };
  return { id: 'preview', outcome: verdict.outcome, ending: endingForIsland(site, localised, verdict) };
}

export async function optionsHere(showing: Showing & { query: string }): Promise<OptionsReply> {
  const { definition, locale, query } = showing;
  await holdListsHere([definition]);
  return searchList(localise(definition, locale), new URLSearchParams(query));
}
