/** What each column of a list is for, going by its heading. */
import { fieldsOf, type Definition } from '../../engine/form.ts';
import { Refusal } from '../../errors/refusal.ts';
import { listedKeys } from '../../intake/listed-values.ts';
import { guess, shorten } from '../../syntax/phrases.ts';
import { foldHeading, HEADER_WITHIN } from '../../syntax/sheet.ts';

/** Folded, and the best first. */
const EMAIL = [
  ...['email', 'emailaddress', 'emails', 'emailaddresses', 'mail', 'mailaddress', 'emailadresse'],
  ...['adresseemail', 'adressemail', 'courriel', 'correo', 'correoelectronico', 'enderecodeemail'],
  ...['メール', 'メールアドレス', 'البريد الإلكتروني'],
].map(foldHeading);
const LABEL = ['label', 'name', 'fullname', 'nom', 'nombre', 'nome', '氏名', '名前', 'الاسم'].map(
  foldHeading,
);
const FIRST_NAME = ['firstname', 'givenname', 'vorname', 'prenom'];
const LAST_NAME = ['lastname', 'surname', 'familyname', 'nachname', 'name', 'nom'];
const LANGUAGE = ['language', 'locale', 'lang', 'sprache', 'langue', 'idioma', '言語', 'اللغة'].map(
  foldHeading,
);

const MOST_NAMED = 20;

/** By their places in a row. One column may serve twice, as `name` does for a label and a hidden field. */
export interface Columns {
  email: number;
  /** One, or a first and a last name. */
  label: number[];
  language?: number;
  hidden: [key: string, place: number][];
  /** Name the columns that are not used. */
  remarks: string[];
}

/** The place of the row that names the column of addresses. */
export function headerIn(rows: string[][]): number | undefined {
  // `Email, ann@example.org` above the headings says who made the list.
  const isHeader = (cells: string[]): boolean =>
    cells.some((cell) => EMAIL.includes(foldHeading(cell))) &&
    !cells.some((cell) => /\S@\S+\./.test(cell.slice(0, 300)));
  const place = rows.slice(0, HEADER_WITHIN).findIndex(isHeader);
  return place < 0 ? undefined : place;
}

export function quoted(text: string): string {
  return `“${shorten(text.trim().replace(/[\p{Cc}\p{Cf}]/gu, ' '), 80).toWellFormed()}”`;
}

function unusedRemarks(headings: string[], form: Definition, free: string[]): string[] {
  const questions = new Set(fieldsOf(form).map(({ key }) => foldHeading(key)));
  const remarks = headings.slice(0, MOST_NAMED).map((heading) => {
    const start = `The column ${quoted(heading)} is not used`;
    const likely = free.length > 0 && guess(heading.trim(), free);
    if (likely) return `${start}. If it is for the hidden field “${likely}”, give it that heading.`;
    return questions.has(foldHeading(heading))
      ? `${start}: a list can fill only hidden fields.`
      : `${start}: the form has no hidden field with that key.`;
  });
  const more = headings.length - MOST_NAMED;
  return more > 0 ? [...remarks, `Further columns that are not used: ${more}.`] : remarks;
}

export function readColumns(headings: string[], form: Definition): Columns {
  const folded = headings.map(foldHeading);
  function placeOf(names: string[]): number | undefined {
    const name = names.find((each) => folded.includes(each));
    if (name === undefined) return undefined;
    const [first, last] = [folded.indexOf(name), folded.lastIndexOf(name)];
    if (first === last) return first;
    throw new Refusal(400, `Two columns have the heading ${quoted(headings[first]!)}. Remove or rename one.`);
  }

  const keys = listedKeys(form);
  const hidden = keys.flatMap((key): Columns['hidden'] => {
    // Keys such as `a_b` and `ab` are told apart only as they are written.
    const hasTwin = keys.some((other) => other !== key && foldHeading(other) === foldHeading(key));
    const place = hasTwin ? headings.findIndex((each) => each.trim() === key) : placeOf([foldHeading(key)]);
    return place === undefined || place < 0 ? [] : [[key, place]];
  });
  const email = placeOf(EMAIL)!;
  const first = folded.includes('label') ? undefined : placeOf(FIRST_NAME);
  const label = (first === undefined ? [placeOf(LABEL)] : [first, placeOf(LAST_NAME)]).filter(
    (place) => place !== undefined,
  );
  const language = placeOf(LANGUAGE);

  const used = new Set([email, ...label, language, ...hidden.map(([, place]) => place)]);
  const unused = headings.filter((heading, place) => heading.trim() && !used.has(place));
  const free = keys.filter((key) => !hidden.some(([filled]) => filled === key));
  return { email, label, language, hidden, remarks: unusedRemarks(unused, form, free) };
}
