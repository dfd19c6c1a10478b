import type { LiveForm } from './live-form.ts';

/** The rules of a sheet from another origin cannot be read. */
function rulesOf(sheet: CSSStyleSheet): CSSRule[] {
  try {
    return [...sheet.cssRules];
  } catch {
    return [];
  }
}

/**
 * Deletes the rule that showed and hid questions until the script started (`render/visibility.ts`). It no longer
 * matches, but its `:has()` would make the browser restyle the whole form at each choice or piped answer.
 */
export function dropCssConditions({ data }: LiveForm): void {
  const start = `[data-askwell="${data.form.handle}"]:not(:defined):not(`;
  for (const sheet of document.styleSheets) {
    const index = rulesOf(sheet).findIndex(
      (rule) => rule instanceof CSSStyleRule && rule.selectorText.startsWith(start),
    );
    if (index >= 0) sheet.deleteRule(index);
  }
}
