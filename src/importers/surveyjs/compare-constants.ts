/** How SurveyJS compares two known values: in any letter case, and with `'1'` equal to 1. */

export type Constant = string | number | boolean | undefined | Constant[];

export function isEmpty(value: Constant): boolean {
  return value === undefined || value === '' || (Array.isArray(value) && value.length === 0);
}

/** Even in quotes, what spells a number or a truth value is one. A leading zero keeps it text. */
export function constantOf(text: string): Constant {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  const isNumber = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)$/.test(text.trim()) && !/^0\d|^\d{16,}$/.test(text);
  return isNumber ? Number(text.replace(',', '.')) : text;
}

export function fold(value: Constant): string {
  return String(value).trim().toLowerCase();
}

export function equals(a: Constant, b: Constant): boolean {
  if (isEmpty(a) || isEmpty(b)) return isEmpty(a) && isEmpty(b);
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && contains(a, b);
  if (Array.isArray(a) || Array.isArray(b)) return false;
  const isNumeric = [a, b].some((each) => typeof each === 'number');
  return isNumeric ? Number(a) === Number(b) : fold(a) === fold(b);
}

function contains(whole: Constant, part: Constant): boolean {
  if (isEmpty(whole)) return false;
  if (!Array.isArray(whole))
    return !!part && String(whole).toLowerCase().includes(String(part).toLowerCase());
  return (Array.isArray(part) ? part : [part]).every((wanted) => whole.some((each) => equals(each, wanted)));
}

function anyOf(a: Constant, b: Constant): boolean {
  if (isEmpty(a) || isEmpty(b)) return isEmpty(b);
  if (!Array.isArray(a)) return contains(b, a);
  return [b].flat().some((each) => contains(a, each));
}

function isBelow(a: Constant, b: Constant): boolean {
  return a !== undefined && b !== undefined && a < b;
}

export const COMPARISONS: Record<string, (a: Constant, b: Constant) => boolean> = {
  '==': equals,
  '!=': (a, b) => !equals(a, b),
  '<': isBelow,
  '>': (a, b) => isBelow(b, a),
  '<=': (a, b) => equals(a, b) || isBelow(a, b),
  '>=': (a, b) => equals(a, b) || isBelow(b, a),
  contains,
  notcontains: (a, b) =>
    isEmpty(b) || (a && !Array.isArray(a) && !b) ? Array.isArray(a) : !a || !contains(a, b),
  anyof: anyOf,
  noneof: (a, b) => !anyOf(a, b),
  allof: (a, b) => !!a && [b].flat().every((each) => contains(a, each)),
};
