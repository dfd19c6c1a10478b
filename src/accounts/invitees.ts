/** Reads a list of people as it is pasted from a message, a mail's To line or a spreadsheet. */
import { Refusal } from '../errors/refusal.ts';
import { counted } from '../i18n/counted.ts';
import { MOST_AT_ONCE } from './form-keys.ts';

export interface Invitees {
  /** One for each person: a name, an address, or `Name <address>`. */
  labels: string[];
  /** How the doubtful parts were read. */
  remarks: string[];
}

interface Person {
  name: string;
  address?: string;
  /** Its parts could have been several people. */
  isGuess?: boolean;
}

/** A separator inside quotes or angle brackets is text. The bounds keep the search linear. */
const TOKEN = /"(?:[^"\n]|""){0,200}"|[“„][^“”\n]{0,200}[”“]|<[^<>\n]{0,254}>|[^"“„<,，、،;；؛\t\n]+|[^]/g;
const COMMA = /^[,،]$/;
const STRONG_SEPARATOR = /^[;；，、؛\t]$/;
const ADDRESS = /^(?:mailto:)?([^\s@<>]+@[^\s@<>]+)$/i;
const BULLET = /^(?:[-*•–]|\d{1,5}[.)]) +/;
const HEADING = /^(?:(?:first |last |full |sur)?names?|e-?mail(?: address)?)$/i;
const SUFFIX = /^(?:jr|sr|ii|iii|iv|ph\.?d|m\.?d|esq|inc|ltd|llc)\.?$/i;
/** Words that make no name by themselves: initials, and the small words of a surname. */
const SMALL_WORD = /^(?:\p{L}\.?|van|von|de[lnr]?|d[aiou]s?|l[ae]|te[nr]|el|al|bin|st\.?)$/iu;
/** Room for a spreadsheet's columns, far past the most people. */
const MOST_TOKENS = 30 * MOST_AT_ONCE;

/** A line holds segments, between semicolons and tabs. A segment holds cells, between commas. */
interface Line {
  segments: string[][];
  hasTabs: boolean;
  /** A comma ends this line or the one before, so the list runs on. */
  isRunningOn: boolean;
}

function readLines(text: string): Line[] {
  const lines: Line[] = [];
  let segments: string[][] = [[]];
  let [cell, hasTabs, followsComma, tokens] = ['', false, false, 0];
  for (const [token] of `${text.replace(/\r\n?|[\u2028\u2029]/g, '\n')}\n`.matchAll(TOKEN)) {
    if (++tokens > MOST_TOKENS) throw new Refusal(400, `Ask for 1 to ${MOST_AT_ONCE} at a time.`);
    const isSeparator = token === '\n' || COMMA.test(token) || STRONG_SEPARATOR.test(token);
    if (!isSeparator) cell += token;
    // `<address>` ends a person, even with no separator after it.
    if (!isSeparator && !/^<.*@/.test(token)) continue;
    const words = cell
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim()
      .replace(BULLET, '');
    const cells = segments.at(-1)!;
    const endsInComma = !words && cells.length > 0;
    if (cells.length > 0 && SUFFIX.test(words.replace(/ ?<.*/, ''))) cells.push(`${cells.pop()}, ${words}`);
    else if (words) cells.push(words);
    cell = '';
    hasTabs ||= token === '\t';
    if (STRONG_SEPARATOR.test(token)) segments.push([]);
    if (token !== '\n') continue;
    const filled = segments.filter((each) => each.length > 0);
    if (filled.length > 0)
      lines.push({ segments: filled, hasTabs, isRunningOn: endsInComma || followsComma });
    [segments, hasTabs, followsComma] = [[[]], false, endsInComma && !cells.at(-1)!.endsWith('>')];
  }
  return lines;
}

function unquoted(text: string): string {
  return (/^["“„']((?:[^"“”]|"")*)["”“']$/.exec(text)?.[1] ?? text).replaceAll('""', '"').trim();
}

function personIn(cell: string): Person {
  const text = unquoted(cell);
  const bracket = text.endsWith('>') ? text.lastIndexOf('<') : -1;
  const address = ADDRESS.exec(bracket < 0 ? text : text.slice(bracket + 1, -1).trim())?.[1];
  if (!address) return { name: text };
  const name = bracket < 0 ? '' : unquoted(text.slice(0, bracket).trim());
  return { name: name === address ? '' : name, address };
}

const isBareAddress = (cell: string): boolean => ADDRESS.test(unquoted(cell));
const isQuoted = (cell: string): boolean => /^["“„]/.test(cell);
const isFullName = (name: string): boolean =>
  name.split(' ').filter((word) => !SMALL_WORD.test(word)).length > 1;

/** "Lee, Ann" is one person, and "Ann Lee, Bo Kim" is two. */
function surnameFirst(first: string, second: string): Person | undefined {
  const [surname, given] = [personIn(first), personIn(second)];
  if (isQuoted(first) || isQuoted(second) || surname.address || !given.name) return undefined;
  if (isFullName(surname.name) && isFullName(given.name)) return undefined;
  return { ...given, name: `${surname.name}, ${given.name}`, isGuess: true };
}

/** In a list of three or more, only an address tells that two cells belong together: `Lee, Ann <ann@…>`. */
function listed(cells: string[]): Person[] {
  const people: Person[] = [];
  const isMailHeader = cells.every((cell, index) => cell.endsWith('>') || cells[index + 1]?.endsWith('>'));
  for (let index = 0; index < cells.length; index++) {
    const cell =
      index > 1 && index === cells.length - 1 ? cells[index]!.replace(/^(and|&) /, '') : cells[index]!;
    const next = cells[index + 1];
    const joined = isMailHeader && next && !isFullName(cell) && surnameFirst(cell, next);
    const words = cell.split(' ');
    if (joined) index++;
    for (const person of joined ? [joined] : (words.every(isBareAddress) ? words : [cell]).map(personIn))
      people.push(person);
  }
  return people;
}

/** One person, whose name and address stand in columns. */
function row(cells: string[]): Person {
  const names = cells.filter((cell) => !isBareAddress(cell)).map(unquoted);
  const address = cells.find(isBareAddress);
  return { name: names.join(' ').trim(), address: address && personIn(address).address };
}

function hasOneAddress(cells: string[]): boolean {
  return cells.filter(isBareAddress).length === 1 && cells.filter((cell) => cell.includes('@')).length === 1;
}

/** The rows of a spreadsheet: each has one address, or all are a first name and a surname. */
function asTable(lines: Line[], hadHeadings: boolean): Person[] | undefined {
  if (lines.length < 2 && !hadHeadings) return undefined;
  const rows = lines.map(({ segments, hasTabs }) =>
    hasTabs ? segments.map((cells) => cells.join(', ')) : segments.flat(),
  );
  const isEven = rows.every((cells) => cells.length === rows[0]!.length);
  if ((hadHeadings || isEven) && rows.every(hasOneAddress)) return rows.map(row);
  const isNamePair = (cells: string[]): boolean =>
    cells.length === 2 && !cells.every(isFullName) && !cells.join().includes('@');
  const isNames = lines.every(({ hasTabs }) => hasTabs) && rows.every(isNamePair);
  return isNames ? rows.map((cells) => ({ ...row(cells), isGuess: !hadHeadings })) : undefined;
}

function peopleOn({ segments, isRunningOn }: Line): Person[] {
  const cells = segments.flat();
  if (cells.length === 2 && hasOneAddress(cells) && !isRunningOn) return [{ ...row(cells), isGuess: true }];
  // Beside a lone first name or a longer list, a comma is only one more separator.
  const commasSeparate =
    isRunningOn ||
    segments.some(
      ([first, ...rest]) => rest.length > 1 || (!rest.length && !isFullName(first!) && !first!.includes('@')),
    );
  return segments.flatMap(
    (each) => (each.length === 2 && !commasSeparate && surnameFirst(each[0]!, each[1]!)) || listed(each),
  );
}

function labelOf({ name, address }: Person): string {
  return name && address ? `${name} <${address}>` : (address ?? name);
}

/** Namesakes stay, as they may be different people. An address counts once. */
export function readInvitees(text: string): Invitees {
  const all = readLines(text);
  const hasHeadings = all.length > 1 && all[0]!.segments.flat().some((cell) => HEADING.test(unquoted(cell)));
  const lines = all.slice(Number(hasHeadings));
  const people = (asTable(lines, hasHeadings) ?? lines.flatMap(peopleOn)).filter(labelOf);
  const seen = new Set<string>();
  const isNew = ({ address }: Person): boolean =>
    !address || seen.size < seen.add(address.toLowerCase()).size;
  const kept = people.filter(isNew);
  const guesses = kept.filter(({ isGuess }) => isGuess);
  const remarks: string[] = [];
  if (guesses.length > 0) {
    const others =
      guesses.length > 1 ? `, as was each of ${counted(guesses.length - 1, 'other')} like it` : '';
    remarks.push(
      `“${labelOf(guesses[0]!)}” was read as one person${others}. For two, put each on a line of their own.`,
    );
  }
  if (kept.length < people.length)
    remarks.push(`Left out: ${counted(people.length - kept.length, 'repeat')} of an address.`);
  return { labels: kept.map(labelOf), remarks };
}
