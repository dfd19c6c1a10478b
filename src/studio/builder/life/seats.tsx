import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ExpressionBox, useProblemAt } from '../logic/expression-box.tsx';
import { subjectsAt } from '../logic/rules/subjects.ts';
import type { Scope } from '../logic/rules/rules.ts';
import { useScope } from '../logic/scope.ts';
import { write, writeTyped, type InputProps } from '../settings/context.ts';
import { scalarOf } from '../settings/written.ts';
import { Select } from '../ui/select.tsx';

/** Stands for a calculation of the author's own. No expression is a line break alone. */
const OWN = '\n';

/** The usual ways to count people, each as its expression and in words. */
function waysToCount({ view, outline }: Scope): [string, string][] {
  return subjectsAt(view, outline).flatMap(({ code, name, kind, question }): [string, string][] => {
    if (question?.inner) {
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
  });
}

export function SeatsInput({ at, label, hint }: InputProps): VNode {
  const ways = waysToCount(useScope(at.path));
  const problem = useProblemAt(at.path);
  const [wantsOwn, setWantsOwn] = useState(false);
  const text = scalarOf(at.value);
  const bare = (expression: string): string => expression.replace(/\s/g, '');
  const usual = text && ways.find(([expression]) => bare(expression) === bare(text))?.[0];
  const chosen = wantsOwn ? OWN : (usual ?? OWN);

  function choose(way: string): void {
    setWantsOwn(way === OWN);
    if (way !== OWN) write(at, way || undefined);
  }

  function type(typed: string): void {
    setWantsOwn(true);
    writeTyped(at, typed.trim());
  }

  return (
    <>
      <Select
        {...{ label, hint }}
        error={chosen === OWN ? undefined : problem}
        value={chosen}
        options={[['', 'One'], ...ways, [OWN, 'A calculation…']]}
        onChange={choose}
      />
      {chosen === OWN && (
        <ExpressionBox path={at.path} label="Calculation" text={text} isValue onChange={type} />
      )}
    </>
  );
}
