import type { Definition } from '../../engine/form.ts';
import type { Answer, Answers } from '../../engine/submission.ts';
import { fold, joinRanges, unfoldRanges, type Range } from '../../engine/fold.ts';
import { labelledOptions, labelledRows, listsIn, questionsOf, type Question } from './questions.ts';
import { indexedWords } from './spelling.ts';
import { foldedText, holds, parseTerms, placesOf, type Folded, type Term } from './terms.ts';
import { answerTexts, type AnswerText } from './texts.ts';

export interface Searchable {
  id: string;
  version: string;
  answers: Answers;
  notes: string[];
}

export interface Hit {
  in: 'answer' | 'note' | 'id' | 'invitation';
  /** Of an answer: its keys, and the position of each instance of a repeat, such as `['guests', 0, 'name']`. */
  path: AnswerText['path'];
  /** Of a note: its number. The oldest is 1. */
  note?: number;
  /** The question's, or "Note". */
  label: string;
  /** As it was written. */
  text: string;
  ranges: Range[];
  /** Which of the search's terms it holds, by position. */
  terms: number[];
  /** An edit has since replaced it. */
  isEarlier?: true;
}

export interface Search {
  /**
   * A row can match by its answers or notes only if, for each entry, one of its strings is part of one of `wordsOf(row)`.
   * An entry has several where a term is in a label: then the values of those options are among them.
   */
  sieve: string[][];
  /** The row with this id matches too, whatever the sieve says. */
  id: string;
  matches(row: Searchable): boolean;
  /** Whether these hits, which may be of several rows, hold every term between them. */
  isMetBy(hits: Hit[]): boolean;
  /** Each answer and note that holds a term. */
  hits(row: Searchable): Hit[];
}

/** Of one term in one text. An excerpt shows no more. */
const MOST_MARKS = 20;

function addWords(answer: Answer, words: string[]): void {
  if (typeof answer === 'object') {
    for (const part of Array.isArray(answer) ? answer : Object.values(answer)) addWords(part, words);
    return;
  }
  for (const word of indexedWords(fold(String(answer)))) words.push(word);
}

/** The folded words (no white space) of its answers and notes. A word may come more than once. */
export function wordsOf({ answers, notes }: Pick<Searchable, 'answers' | 'notes'>): string[] {
  const words: string[] = [];
  addWords(answers, words);
  addWords(notes, words);
  return words;
}

function sieveOf(term: Term, options: [value: string, labels: Folded[]][]): string[][] {
  const values = new Set(term.digits);
  for (const [value, labels] of options) {
    if (!labels.some((label) => holds(label, term))) continue;
    const [longest] = indexedWords(fold(value)).sort((a, b) => b.length - a.length);
    // No word would tell of this option, so no row can be ruled out.
    if (longest === undefined) return [];
    values.add(longest);
  }
  return [...new Set(term.clues)].map((clue) => [...new Set([clue, ...values])]);
}

/** The spelling that holds the most terms, with those marked. */
function marked(spellings: Folded[], terms: Term[]): Pick<Hit, 'text' | 'ranges' | 'terms'>[] {
  const [best] = spellings
    .map((spelling) => ({ spelling, held: terms.filter((term) => holds(spelling, term)) }))
    .sort((a, b) => b.held.length - a.held.length);
  const { spelling, held } = best!;
  if (held.length === 0) return [];
  const places = joinRanges(held.flatMap((term) => placesOf(spelling, term, MOST_MARKS)));
  const inAny = terms.flatMap((term, index) => (spellings.some((each) => holds(each, term)) ? index : []));
  return [{ text: spelling.text, ranges: unfoldRanges(spelling.text, places), terms: inAny }];
}

/** `versions`: the live definition first. A row is read with its own version's labels, and the live one's. */
export function compileSearch(versions: Definition[], text: string): Search {
  const terms = parseTerms(text);
  const id = terms.length === 1 ? terms[0]!.words.join(' ') : text.trim();
  const forms = new Map(versions.map((definition) => [definition.version, questionsOf(definition)]));
  const live = versions[0] && questionsOf(versions[0]);
  const formsFor = ({ version }: Searchable): Question[] =>
    [...new Set([forms.get(version), live])].filter((form) => form !== undefined);
  const options = [
    ...forms.values().flatMap(labelledOptions),
    ...[...new Set(forms.values().flatMap(listsIn))].flatMap(labelledRows),
  ];
  const hasId = (row: Searchable): boolean => row.id === id || row.id === text.trim();

  return {
    sieve: terms.flatMap((term) => sieveOf(term, options)),
    id,
    matches(row) {
      if (hasId(row)) return true;
      const answers = [...answerTexts(row.answers, formsFor(row))].flatMap(({ spellings }) => spellings);
      const texts = [...answers, ...row.notes.map(foldedText)];
      return terms.every((term) => texts.some((each) => holds(each, term)));
    },
    isMetBy: (hits) => new Set(hits.flatMap((hit) => hit.terms)).size === terms.length,
    hits(row) {
      if (hasId(row))
        return [{ in: 'id', path: [], label: 'Id', text: row.id, ranges: [[0, row.id.length]], terms: [0] }];
      const inAnswers = answerTexts(row.answers, formsFor(row)).flatMap(({ path, labels, spellings }) =>
        marked(spellings, terms).map((hit): Hit => ({
          in: 'answer',
          path,
          label: labels.join(' › '),
          ...hit,
        })),
      );
      const inNotes = row.notes.flatMap((note, index) =>
        marked([foldedText(note)], terms).map((hit): Hit => ({
          in: 'note',
          note: index + 1,
          path: [],
          label: 'Note',
          ...hit,
        })),
      );
      return [...inAnswers, ...inNotes];
    },
  };
}
