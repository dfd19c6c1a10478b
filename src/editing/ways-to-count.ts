/** The usual ways to count a party, which the builder offers and the page of Publish names. */

/** Each as its expression and in words. `code` names the question in an expression, and `name` to a person. */
export function waysToCount(kind: string, code: string, name: string): [expression: string, words: string][] {
  if (kind === 'repeat') {
    return [
      [`1 + count(${code})`, `One, plus each of “${name}”`],
      [`count(${code})`, `One for each of “${name}”`],
    ];
  }
  if (kind === 'boolean' || kind === 'box') {
    const when = `if “${name}” is ${kind === 'box' ? 'ticked' : 'Yes'}`;
    return [
      [`if(${code}, 2, 1)`, `Two ${when}`],
      [`if(${code}, 1, 0)`, `One only ${when}`],
    ];
  }
  if (kind !== 'number') return [];
  return [
    [code, `As many as “${name}”`],
    [`sum(1, ${code})`, `One, plus “${name}”`],
  ];
}

export function wayWritten(ways: [string, string][], text: string): [string, string] | undefined {
  const bare = (expression: string): string => expression.replace(/\s/g, '');
  return ways.find(([expression]) => bare(expression) === bare(text));
}
