/** Reads the people of an invitation list, and says what is wrong with each row that cannot be mailed. */
import { isMailAddress, LONGEST_ADDRESS } from '../../delivery/address.ts';
import type { Definition } from '../../engine/form.ts';
import { TEXT_LENGTH } from '../../engine/limits.ts';
import { requiredLinkKeys } from '../../engine/required-link.ts';
import { Refusal } from '../../errors/refusal.ts';
import { isEmail, tidyAddress } from '../../fields/text/answer.ts';
import { ANSWER_TYPES } from '../../fields/types.ts';
import { counted } from '../../i18n/counted.ts';
import { matchLocale } from '../../i18n/match.ts';
import { languageName } from '../../i18n/language-name.ts';
import type { Invitee } from '../../store/invitations/invitees.ts';
import { LONGEST_LABEL } from '../form-keys.ts';
import { readInvitees } from '../invitees.ts';
import { foldHeading } from '../../syntax/sheet.ts';
import { headerIn, quoted, readColumns, type Columns } from './columns.ts';
import { LIST_LIMITS, readRows, tooManyRows, type ListSource } from './sheet.ts';

export interface ListedPerson extends Invitee {
  /** As the spreadsheet numbers it. */
  row: number;
}

export interface LeftOut {
  row: number;
  cause: string;
}

export interface InvitationList {
  people: ListedPerson[];
  /** Rows that need mending. */
  bad: LeftOut[];
  /** Rows whose address an earlier row has. */
  twins: LeftOut[];
  remarks: string[];
}

type Row = [number: number, cells: string[]];

/** Joiners stay, as Persian and Indic names need them. */
const INVISIBLE = /[\u00AD\u061C\u200B\u200E\u200F\u202A-\u202E\u2060-\u2069\uFEFF]/g;
const FORMULA_ERROR = /^#(N\/A|(REF|VALUE|DIV\/0|NUM|NULL|SPILL|NO_RESULT)!|NAME\?)$/;
const SHORTENED_NUMBER = /^\d[.,]\d+E\+\d\d$/;
const MOST_LANGUAGES_NAMED = 10;

function tidy(cell = ''): string {
  return cell
    .replace(INVISIBLE, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .toWellFormed();
}

function unquoted(text: string): string {
  return text.replace(/^["“„'‘](.*)["”“'’]$/, '$1').trim();
}

/** The cause, if the cell holds no address. */
function addressIn(cell: string): { email: string; name: string } | string {
  if (!cell) return 'it has no email address';
  const notOne = `${quoted(cell)} is not an email address`;
  if (cell.length > LONGEST_LABEL + LONGEST_ADDRESS) return notOne;
  const text = unquoted(cell.replace(/ ?[,;]$/, ''));
  const [, before = '', inside = text] = /^([^<]*)<([^<>]*)>$/.exec(text) ?? [];
  // As an answer is, so that the two are spelt alike. A link to an address may bring a subject.
  const email = tidyAddress(inside.normalize('NFKC').replace(/^(\s*mailto:[^?]*).*/i, '$1'));
  const name = unquoted(before.trim());
  const isSame = name.toLowerCase() === email.toLowerCase();
  if (/@.*[\s,;/].*@/.test(text) && !isSame)
    return `${quoted(cell)} is more than one address; give each a row of its own`;
  return isMailAddress(email) && isEmail(email) ? { email, name: isSame ? '' : name } : notOne;
}

function whyNotValue(key: string, value: string, required: string[]): string | undefined {
  if (!value && required.includes(key)) return `“${key}” is empty, and the form requires it`;
  if (value.length > TEXT_LENGTH) return `“${key}” is longer than ${counted(TEXT_LENGTH, 'character')}`;
  if (FORMULA_ERROR.test(value)) return `“${key}” holds ${value}, a formula’s error`;
  if (!SHORTENED_NUMBER.test(value)) return undefined;
  return `“${key}” holds ${value}, a number whose digits the spreadsheet has cut; format the column as text`;
}

/** Finds one of the form's locales by its tag, or by its name in English or in any of those languages. */
function localeFinder({ locales }: Definition): (cell: string) => string | undefined {
  const known = new Map<string, string | undefined>();
  for (const language of ['en', ...locales]) {
    const names = new Intl.DisplayNames(language, { type: 'language' });
    for (const tag of [...locales, ...locales.map((locale) => new Intl.Locale(locale).language)])
      known.set(foldHeading(names.of(tag) ?? tag), matchLocale(locales, tag));
  }
  return (cell) => {
    const name = foldHeading(cell);
    if (!known.has(name)) known.set(name, matchLocale(locales, cell));
    return known.get(name);
  };
}

/** A stray quotation mark makes one cell of all the rows down to the next, and nobody would miss them. */
function holdsRows(cell: string, width: number): boolean {
  const isRow = (line: string): boolean => line.includes('@') && line.split(/[,;\t|]/).length >= width;
  return cell
    .split(/[\r\n]+/)
    .slice(1)
    .some(isRow);
}

function readPerson(
  cells: string[],
  columns: Columns,
  width: number,
  required: string[],
): Omit<Invitee, 'locale'> | string {
  if (cells.some((cell) => holdsRows(cell, width)))
    return 'one of its cells takes in the rows below; look for a quotation mark that is not closed';
  if (cells.slice(width).some(tidy))
    return 'it has more cells than there are headings; put quotation marks around a cell that holds a separator';
  const address = addressIn(tidy(cells[columns.email]));
  if (typeof address === 'string') return address;
  const label = tidy(columns.label.map((place) => cells[place]).join(' ')) || address.name;
  if (label.length > LONGEST_LABEL) return `its label is longer than ${LONGEST_LABEL} characters`;
  const values = columns.hidden.map(([key, place]) => [key, tidy(cells[place])] as const);
  const cause = values.map(([key, value]) => whyNotValue(key, value, required)).find(Boolean);
  return cause ?? { email: address.email, label, values: Object.fromEntries(values) };
}

function readPeople(rows: Row[], headings: string[], form: Definition): InvitationList {
  if (rows.length > LIST_LIMITS.people) throw tooManyRows();
  const columns = readColumns(headings, form);
  const list: InvitationList = { people: [], bad: [], twins: [], remarks: columns.remarks };
  const required = requiredLinkKeys(ANSWER_TYPES, form);
  for (const key of required.filter((each) => !columns.hidden.some(([listed]) => listed === each)))
    list.remarks.push(
      `The form requires “${key}”, and the list has no such column, so these links will not open it.`,
    );
  const findLocale = localeFinder(form);
  const byAddress = new Map<string, ListedPerson>();
  const strangeLanguages = new Map<string, number>();
  for (const [row, cells] of rows) {
    const person = readPerson(cells, columns, headings.length, required);
    if (typeof person === 'string') {
      list.bad.push({ row, cause: person });
      continue;
    }
    const first = byAddress.get(person.email.toLowerCase());
    if (first) {
      const differs = JSON.stringify(first.values) !== JSON.stringify(person.values);
      const cause = `${person.email} is in row ${first.row} too${differs ? ', whose values are used' : ''}`;
      list.twins.push({ row, cause });
      continue;
    }
    const language = tidy(cells[columns.language ?? -1]);
    const locale = language ? findLocale(language) : undefined;
    if (language && !locale && !strangeLanguages.has(language)) strangeLanguages.set(language, row);
    byAddress.set(person.email.toLowerCase(), { ...person, row, locale: locale ?? form.locales[0]! });
  }
  for (const [language, row] of [...strangeLanguages].slice(0, MOST_LANGUAGES_NAMED))
    list.remarks.push(
      `The form is not in the language ${quoted(language)} (first in row ${row}), so those people get ${languageName(form.locales[0]!)}.`,
    );
  return { ...list, people: [...byAddress.values()] };
}

/** Addresses with no headings, as they are copied from a column or a mail's To line. */
function withoutHeadings(rows: Row[], form: Definition): InvitationList {
  const [number, first] = rows[0]!;
  const peopleIn = (cells: string[]): string[] => readInvitees(cells.map(tidy).join('\t')).labels;
  if (!peopleIn(first).every((each) => each.includes('@'))) {
    const has = quoted(first.filter(tidy).join(', '));
    throw new Refusal(
      400,
      `No column has the heading “email”. Row ${number} has ${has}. Put “email” above the addresses.`,
    );
  }
  const single = rows.flatMap(([row, cells]) => peopleIn(cells).map((each): Row => [row, [each]]));
  return readPeople(single, ['email'], form);
}

export async function readList(source: ListSource, form: Definition): Promise<InvitationList> {
  const all = await readRows(source);
  const header = headerIn(all);
  const filled = all.map((cells, place): Row => [place + 1, cells]).filter(([, cells]) => cells.some(tidy));
  if (filled.length === 0) throw new Refusal(400, 'The list is empty.');
  if (filled.length > LIST_LIMITS.people + (header ?? -1) + 1) throw tooManyRows();
  if (header === undefined) return withoutHeadings(filled, form);
  const headings = all[header]!;
  // Lists that were joined repeat their headings.
  const isHeader = (cells: string[]): boolean => cells.every((cell, place) => cell === headings[place]);
  const rows = filled.filter(([row, cells]) => row > header + 1 && !isHeader(cells));
  if (rows.length === 0)
    throw new Refusal(400, `The list has headings in row ${header + 1}, and nobody below.`);
  const list = readPeople(rows, headings, form);
  const above = filled.find(([row, cells]) => row <= header && cells.some((cell) => cell.includes('@')));
  if (above) list.remarks.push(`Row ${above[0]} is above the headings, so it is not read.`);
  return list;
}
