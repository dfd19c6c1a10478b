/** Edits to places, screening and privacy that meet the responses which are already stored. All are warnings. */
import { placeRulesOf, type Pool } from '../engine/claims.ts';
import type { Rule } from '../engine/expression.ts';
import type { Definition, Field, Text } from '../engine/form.ts';
import { code, count } from '../syntax/phrases.ts';
import { poolName } from './rehearse.ts';

/** Reports a finding at a part of the new definition, or at one of that part's keys. */
export type Reporter = (at: object, key: string | undefined, message: string, fix: string) => void;

const NOBODY_LOSES = 'nobody loses a place, so it may stay overfull until some come free';

function isSame(...lists: (Rule | undefined)[][]): boolean {
  return new Set(lists.map((rules) => JSON.stringify(rules.map((rule) => rule?.tree)))).size === 1;
}

/** How a limit became tighter, if it did. */
function tightening(before: number | undefined, now: number | undefined): string | undefined {
  if (before === undefined || now === undefined || now >= before) return undefined;
  return `went down from ${count(before)} to ${count(now)}`;
}

export function compareFieldLife(name: string, before: Field<Text>, now: Field<Text>, warn: Reporter): void {
  if (now.unique && !before.unique) {
    const message = `${code(name)} now takes each answer only once, and earlier answers count`;
    warn(now, 'unique', message, 'those that repeat each other stay, so look for them in the inbox');
  }
  const earlier = new Map(before.options?.map((option) => [option.value, option]));
  for (const option of now.options ?? []) {
    const subject = `the option ${code(option.value)} of ${code(name)}`;
    const old = earlier.get(option.value);
    const change = tightening(old?.capacity, option.capacity);
    if (change) warn(option, 'capacity', `the places of ${subject} ${change}`, NOBODY_LOSES);
    else if (old && old.capacity === undefined && option.capacity !== undefined)
      warn(
        option,
        'capacity',
        `${subject} now has limited places, and earlier answers count`,
        'check that the number allows for them',
      );
    else if (!old && now.isBalanced) {
      const message = `${subject} is a new condition, so most people will get it until the counts are level`;
      warn(now, 'options', message, 'give the field a new key if the conditions must run side by side');
    }
  }
}

function compareQuotas(
  { quotas: earlier = [] }: Definition,
  { quotas = [] }: Definition,
  warn: Reporter,
): void {
  for (const quota of quotas) {
    const subject = `the quota ${code(quota.key)}`;
    const old = earlier.find(({ key }) => key === quota.key);
    const change = tightening(old?.limit, quota.limit);
    if (!old)
      warn(
        quota,
        undefined,
        `${subject} is new, and earlier responses count toward it`,
        'check that its limit allows for them',
      );
    else if (!isSame([old.when], [quota.when]))
      warn(
        quota,
        'when',
        `${subject} has another condition, so earlier responses are counted again`,
        'they keep their outcomes, so it may be overfull',
      );
    else if (change)
      warn(quota, 'limit', `${subject} ${change}`, 'earlier responses stay complete, so it may be overfull');
  }
}

function limitsOf(definition: Definition): Map<string, number> {
  const isOfPlaces = ({ kind }: Pool): boolean => kind !== 'quota';
  return new Map(
    placeRulesOf(definition)
      ?.limits.filter(isOfPlaces)
      .map((pool) => [poolName(pool), pool.limit]),
  );
}

function compareWaiting(earlier: Definition, now: Definition, warn: Reporter): void {
  if (!earlier.waitlist) return;
  const limits = limitsOf(now);
  if ([...limitsOf(earlier)].some(([pool, limit]) => (limits.get(pool) ?? Infinity) > limit)) {
    const message = 'there are more places, so people who wait move up as soon as this is live';
    warn(
      now,
      now.limit === earlier.limit ? 'waitlist' : 'limit',
      message,
      'that cannot be undone, so check the numbers',
    );
  } else if (!now.waitlist) {
    const fix = 'those who wait stay on it, and still move up when places come free';
    warn(now, undefined, 'the waiting list takes nobody new', fix);
  }
}

export function compareLife(earlier: Definition, now: Definition, warn: Reporter): void {
  const change = tightening(earlier.limit, now.limit);
  if (change) warn(now, 'limit', `the places of the form ${change}`, NOBODY_LOSES);
  if (!isSame([earlier.seats], [now.seats]))
    warn(
      now,
      'seats',
      'the places that a response takes changed, so earlier responses are counted again',
      NOBODY_LOSES,
    );
  compareWaiting(earlier, now, warn);
  compareQuotas(earlier, now, warn);
  const screeners = [earlier, now].map(({ screenOut = [] }) => screenOut.map(({ when }) => when));
  if (!isSame(...screeners)) {
    const message = 'the screen-outs changed, so earlier and later responses were let in by different rules';
    warn(now, 'screenOut', message, 'earlier ones keep their outcomes, so compare them by version');
  }
  if (earlier.editable && !now.editable) {
    const message = 'people can no longer change or cancel, even with the links that they have';
    warn(now, undefined, message, 'tell them how else to reach you');
  }
  if (earlier.resume && !now.resume)
    warn(
      now,
      undefined,
      '“Finish later” is gone, so people who have a link can no longer save to it',
      'keep it until they have finished',
    );
  if (now.anonymous === false && earlier.anonymous !== false) {
    const message = 'responses are no longer anonymous, though people may have been told that they are';
    warn(now, 'anonymous', message, 'say so in the introduction; earlier responses stay anonymous');
  }
}
