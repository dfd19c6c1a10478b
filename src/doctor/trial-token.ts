import { tokenWarnings } from '../config/origin-trial.ts';
import { isLoopback } from './address.ts';
import { fail, ok, warn, type Finding } from './finding.ts';
import type { FetchedPage } from './page.ts';

export const FLAG = '--enable-features=WebMCP';

export interface TrialToken {
  place: 'Origin-Trial header' | 'meta tag';
  faults: string[];
}

export function readTokens({ headers, parts, url }: FetchedPage): TrialToken[] {
  const read = (place: TrialToken['place'], texts: string[]): TrialToken[] =>
    texts
      .map((text) => text.trim())
      .filter(Boolean)
      .map((text) => ({ place, faults: tokenWarnings(text, url.origin) }));
  const sent = (headers.get('origin-trial') ?? '').replaceAll(/["']/g, '').split(',');
  return [...read('Origin-Trial header', sent), ...read('meta tag', parts.tokens)];
}

/** One good token is enough: the others may belong to other trials. */
export function checkTokens(tokens: TrialToken[], url: URL, withFlag: boolean): Finding[] {
  const good = tokens.find(({ faults }) => faults.length === 0);
  if (good) {
    const found = `The ${good.place} has a current WebMCP token for this origin.`;
    return [ok(`${found} Its signature is not verified.`)];
  }
  const faults = tokens.length
    ? tokens.flatMap(({ place, faults: own }) => own.map((fault) => `In the ${place}: ${fault}`))
    : ['The origin-trial token is missing: neither a header nor a meta tag has one.'];
  if (withFlag) return faults.map((fault) => warn(`${fault} A browser with ${FLAG} needs none.`));
  const register = `Register ${url.origin} for Chrome’s WebMCP origin trial, and set the token as ASKWELL_ORIGIN_TRIAL_TOKEN.`;
  const local = `On localhost, start the browser with ${FLAG} and run this again with --with-flag. Visitors need a token for your public origin, in ASKWELL_ORIGIN_TRIAL_TOKEN.`;
  return [fail(faults.join('\n'), isLoopback(url) ? local : register)];
}
