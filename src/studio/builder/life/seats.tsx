import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { waysToCount, wayWritten } from '../../../editing/ways-to-count.ts';
import { ExpressionBox, useProblemAt } from '../logic/expression-box.tsx';
import { subjectsAt } from '../logic/rules/subjects.ts';
import type { Scope } from '../logic/rules/rules.ts';
import { useScope } from '../logic/scope.ts';
import { write, writeTyped, type InputProps } from '../settings/context.ts';
import { scalarOf } from '../settings/written.ts';
import { Select } from '../ui/select.tsx';

/** Stands for a calculation of the author's own. No expression is a line break alone. */
const OWN = '\n';

function waysIn({ view, outline }: Scope): [string, string][] {
  return subjectsAt(view, outline).flatMap(({ code, name, kind, question }) =>
    waysToCount(question?.inner ? 'repeat' : kind, code, name),
  );
}

export function SeatsInput({ at, label, hint }: InputProps): VNode {
  const ways = waysIn(useScope(at.path));
  const problem = useProblemAt(at.path);
  const [wantsOwn, setWantsOwn] = useState(false);
  const text = scalarOf(at.value);
  const usual = text && wayWritten(ways, text)?.[0];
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
