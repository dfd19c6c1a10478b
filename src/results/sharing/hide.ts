/** Turns an owner's summary into a reader's. It is pure, and the page is drawn from its result alone. */
import { strictestDisclosure } from '../../fields/disclosure.ts';
import type { Disclosure } from '../../fields/traits.ts';
import { traitsOf } from '../../fields/types.ts';
import type { Group, QuestionSummary, Series, Split, Statistics, Summary } from '../summary/figures.ts';
import { MERGED } from '../summary/split/splitter.ts';
import { isDominated } from './dominance.ts';
import { basesOf, cutOf, sharedPart, withoutRareOptions, type Cut, type Part } from './hide-figures.ts';
import { GROUP, only, headingOf, SPLIT, type SharedQuestion, type SharedSummary } from './shared-summary.ts';
import { isTooFew, safeGroups, SMALLEST_GROUP } from './small-groups.ts';
import type { Shareable, SharedView } from './view.ts';

type Questions = Map<string, Shareable>;
type Choices = Pick<SharedView, 'show' | 'omit'>;

export interface Shared {
  /** Absent while there are too few responses. */
  summary?: SharedSummary;
  hasSamples?: boolean;
  /** Why some of the split's groups are not there, or why none is. */
  hiddenGroups?: 'small' | 'names' | 'overlap';
  /** Those groups are counted together as one. */
  isMerged?: boolean;
  /** For the owner alone: the groups that readers do not get by name. */
  unnamed?: Pick<Group, 'label' | 'total'>[];
}

const SHARED_FACTS = ['@language', '@channel', '@version', '@time', '@day', '@week', '@month', '@year'];

/** The question that a split is by. A matrix's row belongs to its matrix. */
export function splitQuestion(questions: Questions, by: string): Shareable | undefined {
  return questions.get(by) ?? questions.get(by.split('.')[0]!);
}

function mayNameGroups({ by }: Split, questions: Questions, { show }: Choices): boolean {
  const question = splitQuestion(questions, by);
  if (!question) return SHARED_FACTS.includes(by);
  return question.disclosure === 'choices' || (question.disclosure !== 'none' && show.includes(question.key));
}

/** Where one group holds all of another and one more person, the two figures give that person away. */
function faultOf(split: Split, questions: Questions, choices: Choices): Shared['hiddenGroups'] {
  if (split.overlapping) return 'overlap';
  return mayNameGroups(split, questions, choices) ? undefined : 'names';
}

/** Of the versions whose answers are added up into these figures. */
function disclosureOf(question: QuestionSummary, questions: Questions): Disclosure {
  const { tally } = traitsOf(question).summary!;
  const alike = questions
    .get(question.key)
    ?.fields.filter((field) => traitsOf(field).summary!.tally === tally);
  const stated = strictestDisclosure(alike ?? []);
  if (stated !== 'computed') return stated;
  if (question.kind === 'distribution') return 'amounts';
  const isYesOrNo =
    question.kind === 'choices' && question.bars.every(({ value }) => /^(true|false)$/.test(value ?? ''));
  return isYesOrNo ? 'choices' : 'words';
}

/** In a repeat, figures count entries, and one person can give many. This is the fewest who could have given them. */
function fewestPeople(answers: number, { key, within }: QuestionSummary, all: QuestionSummary[]): number {
  if (!within) return answers;
  const repeatKey = key.slice(0, key.lastIndexOf('.'));
  const repeat = all.find((each) => each.key === repeatKey && traitsOf(each).summary?.measure);
  const { max, sum } = (repeat?.kind === 'distribution' && repeat.statistics) || {};
  if (!repeat || !max || !sum) return 0;
  // Each entry that is not among them takes at most one filled repeat away.
  return fewestPeople(Math.max(Math.ceil(answers / max), repeat.answered - (sum - answers)), repeat, all);
}

const statisticsIn = (part: Part): Statistics[] =>
  part.kind === 'distribution' && part.statistics ? [part.statistics] : [];

function groupsOf(question: QuestionSummary, cut: Cut, candidates: number[]): SharedQuestion['groups'] {
  const parts = question.groups!.map((part) => basesOf(part, cut));
  const counts = basesOf(question, cut).map((whole, base) => ({
    whole,
    parts: parts.map((each) => each[base]!),
  }));
  const shown = safeGroups(candidates, counts);
  // The whole less the others gives the rest. And to hide the mean of one group alone would point at it.
  const rest = question.groups!.filter((_, place) => !shown.includes(place)).flatMap(statisticsIn);
  const totals = [rest, ...shown.map((place) => statisticsIn(question.groups![place]!))];
  const forGroups = { ...cut, isDominated: cut.isAmount && (cut.isDominated || totals.some(isDominated)) };
  return shown.map((place) => ({
    ...sharedPart(question.groups![place]!, forGroups)!,
    group: String(candidates.indexOf(place)),
  }));
}

function sharedQuestion(question: QuestionSummary, whole: Cut, groups: number[]): SharedQuestion | undefined {
  const common = withoutRareOptions(question, whole);
  // Entries do not tell how many people are in a group, and a text could be matched with its group.
  const canSplit = !!question.groups && !question.within && question.kind !== 'texts';
  const hasBars = question.kind !== 'choices' || common.kept.length > 0;
  const parts = canSplit && hasBars ? groupsOf(question, common, groups) : undefined;
  const isSplit = parts?.some(({ answered }) => answered > 0);
  const figures = sharedPart(question, isSplit ? common : whole);
  return figures && { ...headingOf(question), ...figures, ...(isSplit && { groups: parts }) };
}

function sharedSeries({ unit, periods }: Series): Pick<SharedSummary, 'overTime'> {
  if (periods.some(({ count }) => isTooFew(count))) return {};
  return {
    overTime: { unit, periods: periods.map((period) => only(period, ['from', 'to', 'count'] as const)) },
  };
}

/** The places of the groups that are shown. A chart over time needs its empty periods. */
function shownGroups({ groups, unit }: Split, total: number): number[] {
  const parts = groups.map((group) => group.total);
  const safe = safeGroups([...parts.keys()], [{ whole: total, parts }]);
  const filled = safe.filter((place) => parts[place]! > 0);
  return unit && filled.length > 0 ? safe : filled;
}

function hiddenOf(split: Split, total: number): Group[] {
  const shown = shownGroups(split, total);
  return split.groups.filter((group, place) => group.total > 0 && !shown.includes(place));
}

/** The hidden groups, where readers can get them as one beside the others. Periods have no place for such a group. */
export function groupsToMerge({ split, total }: Summary, questions: Questions, choices: Choices): Group[] {
  if (!split || split.unit || faultOf(split, questions, choices)) return [];
  const hidden = hiddenOf(split, total);
  return hidden.length > 1 && shownGroups(split, total).length > 0 ? hidden : [];
}

/** `merged` are the groups that `whole` counts as one. */
export function hideForReaders(
  whole: Summary,
  questions: Questions,
  choices: Choices,
  merged: Group[] = [],
): Shared {
  if (whole.total < SMALLEST_GROUP) return {};
  const fault = whole.split && faultOf(whole.split, questions, choices);
  const split = fault ? undefined : whole.split;
  const groups = split ? shownGroups(split, whole.total) : [];
  const hidden = split ? [...merged, ...hiddenOf(split, whole.total)] : [];
  const isSomeHidden = hidden.length > 0;
  // Its own bars would give the size of each hidden group.
  const omitted = [...choices.omit, isSomeHidden ? splitQuestion(questions, split!.by)?.key : undefined];

  const shared = whole.questions.flatMap((question) => {
    const { key, answered } = question;
    if (omitted.includes(key) || choices.omit.some((repeat) => key.startsWith(`${repeat}.`))) return [];
    const isEnough = (answers: number): boolean =>
      fewestPeople(answers, question, whole.questions) >= SMALLEST_GROUP;
    if (!isEnough(answered)) return [];
    const disclosure = disclosureOf(question, questions);
    if (disclosure === 'none' || (disclosure === 'words' && !choices.show.includes(key))) return [];
    const cut = cutOf(question, disclosure === 'amounts', isEnough);
    cut.isDominated = cut.isAmount && isDominated(statisticsIn(question));
    return sharedQuestion(question, cut, groups) ?? [];
  });
  // A group's own key can hold an answer.
  const named = groups.map((place, index) => ({ ...only(split!.groups[place]!, GROUP), key: String(index) }));
  const summary: SharedSummary = {
    ...only(whole, ['form', 'name', 'outcome', 'total'] as const),
    ...(!(split?.unit && isSomeHidden) && sharedSeries(whole.overTime)),
    ...(split && named.length > 0 && { split: { ...only(split, SPLIT), groups: named } }),
    questions: shared,
  };
  const hiddenGroups = fault ?? (isSomeHidden ? 'small' : undefined);
  const isMerged = groups.some((place) => split!.groups[place]!.key === MERGED.key);
  const unnamed = hidden
    .filter(({ key }) => key !== MERGED.key)
    .map(({ label, total }) => ({ label, total }));
  return { summary, hasSamples: whole.samples > 0, hiddenGroups, isMerged, unnamed };
}
