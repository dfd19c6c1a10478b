import { expect, test } from 'vitest';
import { tokenWarnings } from '../../src/config/origin-trial.ts';
import { signOriginTrialToken as sign } from '../support/origin-trial.ts';

const origin = 'https://example.org:443';

test('a good token has no warning', () => {
  expect(tokenWarnings(sign({ origin }), 'https://example.org')).toEqual([]);
  expect(tokenWarnings(sign({ origin }), undefined)).toEqual([]);
  expect(tokenWarnings(sign({ origin, isSubdomain: true }), 'https://forms.example.org')).toEqual([]);
});

test.each([
  ['expired on 2020-02-03', sign({ origin, expiry: new Date('2020-02-03') }), 'https://example.org'],
  ['feature Other', sign({ origin, feature: 'Other' }), 'https://example.org'],
  ['another origin', sign({ origin }), 'https://forms.example.org'],
  ['another origin', sign({ origin }), 'http://example.org'],
  ['another origin', sign({ origin, isSubdomain: true }), 'https://notexample.org'],
  ['malformed', sign({ origin }).slice(0, -8), 'https://example.org'],
  ['malformed', 'paste-here', 'https://example.org'],
])('warns: %s (%#)', (warning, token, site) => {
  expect(tokenWarnings(token, site)).toEqual([expect.stringContaining(warning)]);
});
