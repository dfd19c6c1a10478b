import type { Definition } from '../../engine/form.ts';
import { LIMITS } from '../../engine/limits.ts';
import { CHANNELS, type Channel } from '../../engine/submission.ts';
import { localise, type FullLocalisedForm } from '../../i18n/localise.ts';
import { Refusal } from '../../errors/refusal.ts';

/** What a sender says about a submission. It is in the query, so that the body holds only answers. */
export interface Declared {
  version?: string;
  locale?: string;
  channel?: Channel;
}

export function readDeclared(request: Request): Declared {
  const start = request.url.indexOf('?');
  if (start < 0) return {};
  const { version, locale, channel } = Object.fromEntries(new URLSearchParams(request.url.slice(start)));
  if (channel && !CHANNELS.includes(channel as Channel)) {
    throw new Refusal(400, `The channel must be one of ${CHANNELS.join(', ')}.`);
  }
  return { version, locale, channel: (channel || undefined) as Channel | undefined };
}

/** A script that names no locale means 1.234 as a decimal, even on a form whose language would read 1234. */
export function localiseAsDeclared(definition: Definition, { locale }: Declared): FullLocalisedForm {
  const localised = localise(definition, locale);
  if (locale || localised.numbers.group !== '.') return localised;
  return { ...localised, numbers: { ...localised.numbers, group: '' } };
}

/** The header's draft standard puts the key in quotes; most clients leave them out. */
export function idempotencyKey(request: Request): string | undefined {
  const key = request.headers.get('idempotency-key')?.replace(/^"(.*)"$/, '$1');
  if (key && key.length > LIMITS.idempotencyKeyLength) {
    throw new Refusal(
      400,
      `The Idempotency-Key is over the limit of ${LIMITS.idempotencyKeyLength} characters.`,
    );
  }
  return key || undefined;
}
