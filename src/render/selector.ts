/** A condition on the form's root: known for certain, or a CSS selector that follows the controls. */
export type Condition = boolean | string;

/** A CSS string that is also safe inside a `<style>`. */
export function quoted(text: string): string {
  return `"${text.replace(/["\\<\p{Cc}]/gu, (character) => `\\${character.charCodeAt(0).toString(16)} `)}"`;
}

export function every(conditions: Condition[]): Condition {
  if (conditions.includes(false)) return false;
  return [...new Set(conditions)].filter((condition) => condition !== true).join('') || true;
}

export function some(conditions: Condition[]): Condition {
  if (conditions.includes(true)) return true;
  const selectors = [...new Set(conditions)].filter((condition) => condition !== false);
  return selectors.length > 1 ? `:is(${selectors.join()})` : (selectors[0] ?? false);
}

export function negate(condition: Condition): Condition {
  return typeof condition === 'string' ? `:not(${condition})` : !condition;
}
