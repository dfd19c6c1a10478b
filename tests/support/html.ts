import { HtmlValidate, type RuleConfig } from 'html-validate';
import { expect } from 'vitest';

/** Fails on anything that html-validate finds in a whole document. */
export async function expectValidHtml(html: string, rules: RuleConfig = {}) {
  const validator = new HtmlValidate({
    root: true,
    extends: ['html-validate:standard', 'html-validate:document', 'html-validate:a11y'],
    // Integrity hashes protect against another origin's files; they add nothing to a site's own.
    rules: { 'require-sri': ['error', { target: 'crossorigin' }], ...rules },
  });
  const { results } = await validator.validateString(html);
  const faults = results
    .flatMap(({ messages }) => messages)
    .map(({ ruleId, selector, message }) => `${ruleId} at ${selector}: ${message}`);
  expect(faults, faults.join('\n')).toEqual([]);
}
