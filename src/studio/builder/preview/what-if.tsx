/** What the server would decide in the real form, and the author chooses in the preview. */
import type { VNode } from 'preact';
import { checked } from '../saving/checking.ts';
import { useWatched, Watched } from '../saving/watched.ts';
import { Select } from '../ui/select.tsx';
import type { Condition } from './protocol.ts';

export const whatIf = new Watched({ chosen: new Map<string, string>(), isFull: false });

/** An option that was chosen may have gone since. */
export function valueFor({ key, options }: Condition): string {
  return (options.find(([value]) => value === whatIf.value.chosen.get(key)) ?? options[0]!)[0];
}

export function WhatIf(): VNode | null {
  const { conditions = [], canBeFull } = useWatched(checked).preview ?? {};
  const { chosen, isFull } = useWatched(whatIf);
  if (conditions.length === 0 && !canBeFull) return null;
  return (
    <div class="b-what-if">
      {conditions.map((condition) => (
        <Select
          key={condition.key}
          label={condition.label}
          value={valueFor(condition)}
          options={condition.options}
          onChange={(value) => whatIf.set({ chosen: new Map(chosen).set(condition.key, value) })}
        />
      ))}
      {canBeFull && (
        <Select
          label="End as if"
          value={isFull ? 'full' : ''}
          options={[
            ['', 'There is room'],
            ['full', 'It is full'],
          ]}
          onChange={(value) => whatIf.set({ isFull: value === 'full' })}
        />
      )}
    </div>
  );
}
