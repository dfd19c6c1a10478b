/** What a response asks for: places, a share of each quota that it matches, and its `unique` answers. */
import { answersAt } from './answers-at.ts';
import { bareScope } from './bare-scope.ts';
import { operationsOf, type Expression } from './expression.ts';
import { flatten, isRepeat, type Field, type Form } from './form.ts';
import { LIMITS } from './limits.ts';
import { BINARY_ARITHMETIC } from './operators/binary-arithmetic.ts';
import type { Answers } from './submission.ts';
import { tidy } from './tidy.ts';
import { evaluate } from './verdict.ts';

/** What is counted. `name` is a quota's key, or a field's path with no index, such as `guests.slot`. */
export type Pool =
  | { kind: 'form'; name?: undefined; value?: undefined }
  | { kind: 'quota'; name: string; value?: undefined }
  | { kind: 'option' | 'arm' | 'unique'; name: string; value: string };

export type Claim = Pool & {
  amount: number;
  /** Of the answer that makes it, such as `guests[1].slot`. */
  path?: string;
};

interface CountedField {
  kind: 'option' | 'arm' | 'unique';
  name: string;
  byDigits?: true;
  /** Counts that were made before answers were tidied lack it, and so are made again. */
  isTidied?: true;
}

/** All that decides a response's claims. When it changes, the stored responses are counted again. */
export interface ClaimRules {
  seats?: Expression;
  quotas: { key: string; when: Expression }[];
  fields: CountedField[];
  timezone?: string;
  /** They have arithmetic. Counts that were made in binary lack this, and so are made again. */
  isDecimal?: true;
}

/** The part of a definition that the store needs to admit a response. It is stored as JSON. */
export interface PlaceRules {
  claims: ClaimRules;
  limits: (Pool & { limit: number })[];
  waitlist?: true;
  closes?: string;
}

export function namedFields<T>(fields: Field<T>[], prefix = ''): [name: string, field: Field<T>][] {
  return flatten(fields).flatMap((field): [string, Field<T>][] =>
    isRepeat(field) ? namedFields(field.fields, `${prefix}${field.key}.`) : [[prefix + field.key, field]],
  );
}

/** Nothing for a form that counts nothing. */
export function placeRulesOf<T>(form: Form<T>): PlaceRules | undefined {
  const { limit, seats, quotas = [], waitlist, closes, timezone } = form;
  const fields: CountedField[] = [];
  const limits: PlaceRules['limits'] = limit === undefined ? [] : [{ kind: 'form', limit }];
  for (const [name, field] of namedFields(form.pages.flatMap((page) => page.fields))) {
    const capped = field.options?.filter(({ capacity }) => capacity !== undefined) ?? [];
    for (const { value, capacity } of capped) limits.push({ kind: 'option', name, value, limit: capacity! });
    if (capped.length > 0) fields.push({ kind: 'option', name });
    if (field.isBalanced) fields.push({ kind: 'arm', name });
    if (field.unique)
      fields.push({
        kind: 'unique',
        name,
        isTidied: true,
        ...(field.unique === 'digits' && { byDigits: true }),
      });
  }
  for (const quota of quotas) limits.push({ kind: 'quota', name: quota.key, limit: quota.limit });
  if (limits.length === 0 && fields.length === 0) return undefined;
  const matching = quotas.map(({ key, when }) => ({ key, when: when.tree }));
  const claims: ClaimRules = { seats: seats?.tree, quotas: matching, fields, timezone };
  const operations = [seats?.tree ?? 1, ...matching.map(({ when }) => when)].flatMap(operationsOf);
  if (operations.some(([name]) => name in BINARY_ARITHMETIC)) claims.isDecimal = true;
  return { claims, limits, waitlist, closes };
}

/** 0 is allowed, for someone who is not coming. An unknown or negative number counts as one person. */
function wholeSeats(value: unknown): number {
  return typeof value === 'number' && value >= 0 ? Math.min(Math.ceil(value), LIMITS.places) : 1;
}

/** Through upper case, so that “ß” and “SS” meet too. */
function comparable(text: string, { byDigits, isTidied }: CountedField): string {
  const plain = (isTidied ? tidy(text) : text).normalize('NFKC');
  if (byDigits) return plain.replace(/\D/g, '') || plain;
  return plain
    .replace(/\p{Cf}/gu, '')
    .trim()
    .replace(/\s+/g, ' ')
    .toLowerCase()
    .toUpperCase()
    .toLowerCase();
}

/** `now` is when the response was first stored, which decides `today()`. The form's own claim comes first. */
export function claimsOf(rules: ClaimRules, answers: Answers, now: number): Claim[] {
  const scope = bareScope(answers, now, rules.timezone);
  const seats = wholeSeats(evaluate(rules.seats ?? 1, scope));
  const claims: Claim[] = [{ kind: 'form', amount: seats }];
  for (const { key, when } of rules.quotas)
    if (evaluate(when, scope)) claims.push({ kind: 'quota', name: key, amount: 1 });
  for (const field of rules.fields) {
    const { kind, name } = field;
    const keys = name.split('.');
    // Inside a repeat, each instance is one person.
    const amount = kind === 'option' && keys.length === 1 ? seats : 1;
    for (const [path, answer] of answersAt(answers, keys)) {
      if (typeof answer === 'object') continue;
      const text = String(answer);
      claims.push({ kind, name, value: kind === 'unique' ? comparable(text, field) : text, amount, path });
    }
  }
  return claims;
}

/** A claim that does not fit, and how much its pool had left for the whole response. */
export type Unmet = Claim & {
  left: number;
  /** How much of `left` the response has already, where it is being changed. */
  held?: number;
};

/** The claims that do not fit. Claims on one pool add up, and `leftIn` gives the room that the pool has for them all. */
export function unmetAmong<Own extends Claim>(
  claims: Own[],
  poolOf: (claim: Own) => unknown,
  leftIn: (claim: Own) => number,
): (Own & { left: number })[] {
  const wanted = new Map<unknown, number>();
  return claims.flatMap((claim) => {
    const [pool, left] = [poolOf(claim), leftIn(claim)];
    wanted.set(pool, (wanted.get(pool) ?? 0) + claim.amount);
    return wanted.get(pool)! > left ? { ...claim, left } : [];
  });
}

/** What a response with these unmet claims is stored as, or those claims that it is refused for. */
export function admission(unmet: Unmet[], mayWait: boolean): 'complete' | 'over_quota' | 'waiting' | Unmet[] {
  if (unmet.length === 0) return 'complete';
  const places = unmet.filter(({ kind }) => kind === 'form' || kind === 'option');
  const doubles = unmet.filter(({ kind }) => kind === 'unique');
  if (doubles.length > 0) return doubles;
  if (places.length < unmet.length) return 'over_quota';
  return mayWait ? 'waiting' : places;
}

/** Of the quotas without room, the key of the one that is listed first. */
export function fullQuotaAmong(unmet: Unmet[]): string | undefined {
  return unmet.find(({ kind }) => kind === 'quota')?.name;
}
