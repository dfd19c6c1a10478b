/** Logic may name only what is sure to be asked before it, and a shuffle leaves that open among its parts. */
import { rulesOfField, type Check, type Text } from '../../engine/form.ts';
import { isSlotOnPage } from '../../engine/paging.ts';
import { pipedKeys } from '../../engine/pipe.ts';
import { ANSWER_TYPES } from '../../fields/types.ts';
import { Mistake } from '../../syntax/expression/term.ts';
import { code } from '../../syntax/phrases.ts';
import type { Report } from '../../syntax/report.ts';
import { entriesNamed, findEntry, type Outline, type OutlineField, type Viewpoint } from './outline.ts';
import { versionsOf } from './texts.ts';

export function isOnPage({ field }: OutlineField): boolean {
  return isSlotOnPage({ field: field as never, type: ANSWER_TYPES[field.type] });
}

const sources = new WeakMap<OutlineField, OutlineField[]>();

/** The shuffled questions that a value waits for: the field itself or, where nobody sees it, those that it names. */
function sourcesOf(entry: OutlineField): OutlineField[] {
  if (isOnPage(entry)) return entry.shuffles ? [entry] : [];
  return sources.get(entry) ?? [];
}

/** In the order of asking, so that a long chain of calculations needs no deep stack. */
export function traceUnseenFields({ entries }: Outline): void {
  if (!entries.some(({ shuffles }) => shuffles)) return;
  for (const entry of entries.filter((each) => !isOnPage(each))) {
    const named = rulesOfField(entry.field).flatMap((rule) => entriesNamed(rule, entry));
    sources.set(entry, [...new Set(named.flatMap(sourcesOf))]);
  }
}

function ofPages({ shuffles }: Viewpoint): Viewpoint['shuffles'] {
  return shuffles && new Map([...shuffles].filter(([shuffle]) => !('type' in shuffle)));
}

/** Why the answer to `entry` may still be missing at a place with these shuffles around it, if it may. */
function shuffledPast(entry: OutlineField, shuffles: Viewpoint['shuffles']): [string, string] | undefined {
  for (const source of shuffles ? new Set([entry, ...sourcesOf(entry)]) : []) {
    const key = code(source.field.key);
    const subject = source === entry ? key : `${code(entry.field.key)} depends on ${key}, which`;
    for (const [shuffle, part] of (isOnPage(source) ? source.shuffles : ofPages(source)) ?? []) {
      if ((shuffles!.get(shuffle) ?? part) === part) continue;
      return 'type' in shuffle
        ? [
            `${subject} is in the same shuffled group, so it may be asked after this`,
            `move ${key} above the group, or put the two in a group of their own inside it`,
          ]
        : [
            `${subject} is on another shuffled page, so it may be asked after this`,
            `move ${key} to this page or to one before the shuffled pages, or stop shuffling one of the two`,
          ];
    }
  }
  return undefined;
}

/** Throws a `Mistake`. A field that nobody sees has no turn in its group, so what names that one is checked in its place. */
export function mustComeFirst(entry: OutlineField, view: Viewpoint, at: number): OutlineField {
  const isUnseen = 'field' in view && !isOnPage(view as OutlineField);
  const fault = shuffledPast(entry, isUnseen ? ofPages(view) : view.shuffles);
  if (fault) throw new Mistake(at, ...fault);
  return entry;
}

/** A check is made when its page is left, so only the order of pages matters to it. */
export function checkShuffledCheck(check: Check<Text>, view: Viewpoint, report: Report): void {
  const pages = ofPages(findEntry(check.field, view) ?? view);
  if (!pages?.size) return;
  const piped = versionsOf(check.message).flatMap(pipedKeys);
  const named = {
    assert: entriesNamed(check.assert, view),
    message: piped.flatMap((key) => findEntry(key, view) ?? []),
  };
  for (const [key, entries] of Object.entries(named)) {
    const fault = entries.map((entry) => shuffledPast(entry, pages)).find(Boolean);
    if (fault) report.error(report.placeOf(check, key), ...fault);
  }
}

export function warnOfIdleShuffles({ pages, entries }: Outline, report: Report): void {
  const all = [...pages.keys()];
  for (const [index, page] of all.entries()) {
    if (!page.shuffle || all[index - 1]?.shuffle || all[index + 1]?.shuffle) continue;
    const message = 'no page beside this one is shuffled, so it has none to trade places with';
    const fix = 'shuffle the next page too; to shuffle its questions, put them in a shuffled group';
    report.warn(report.placeOf(page, 'shuffle'), message, fix);
  }
  for (const { field } of entries) {
    if (!field.shuffle || field.fields?.filter(({ otherOf }) => !otherOf).length !== 1) continue;
    const fix = 'add more, or shuffle the options of that field';
    report.warn(report.placeOf(field, 'shuffle'), 'this group has only one field to shuffle', fix);
  }
}
