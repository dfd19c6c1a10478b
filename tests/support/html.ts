import { HtmlValidate, StaticConfigLoader, type RuleConfig } from 'html-validate';
import { expect } from 'vitest';
import { oncePerWorker } from './worker.ts';

function validatorFor(rules: RuleConfig) {
  const loader = new StaticConfigLoader({
    root: true,
    extends: ['html-validate:standard', 'html-validate:document', 'html-validate:a11y'],
    // Integrity hashes protect against another origin's files; they add nothing to a site's own.
    rules: { 'require-sri': ['error', { target: 'crossorigin' }], ...rules },
  });
  // The loader would resolve its settings again for each document.
  const resolved = loader.getConfigFor('inline');
  loader.getConfigFor = () => resolved;
  return new HtmlValidate(loader);
}

/** Fails on anything that html-validate finds in a whole document. */
export async function expectValidHtml(html: string, rules: RuleConfig = {}) {
  const validator = oncePerWorker(`validator ${JSON.stringify(rules)}`, () => validatorFor(rules));
  const { results } = await validator.validateString(html);
  const faults = results
    .flatMap(({ messages }) => messages)
    .map(({ ruleId, selector, message }) => `${ruleId} at ${selector}: ${message}`);
  expect(faults, faults.join('\n')).toEqual([]);
}
