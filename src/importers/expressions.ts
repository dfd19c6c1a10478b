/** What both importers need to write an expression of a definition. */

/** Its message says why an expression cannot be read, or has no equivalent. */
export class Untranslatable extends Error {}

/** The result of `work` or, if that meets something untranslatable, `undefined` after `report` has heard why. */
export function tryTranslating<Result>(
  work: () => Result,
  report?: (reason: string) => void,
): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Untranslatable)) throw error;
    report?.(error.message);
    return undefined;
  }
}

/** The operator that means the same once its sides are swapped. */
export const MIRRORED: Record<string, string> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

/** A text literal of the expression language. */
export function literal(text: string): string {
  return `'${text.replace(/[\\']/g, '\\$&')}'`;
}
