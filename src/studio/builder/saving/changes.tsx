/** Dialogs that show where two texts differ. */
import type { VNode } from 'preact';
import { useId, useMemo, useState } from 'preact/hooks';
import { readDocument } from '../../../editing/document/index.ts';
import { ownerOf } from '../model/outline.ts';
import { pageData } from '../state.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Menu } from '../ui/menu.tsx';
import { defaultLocale, textOf, valueAt } from '../values.ts';
import { clashesOf, compare, type Clash, type Merge, type Side } from './merge.ts';
import { download } from './session.ts';

/** For each clash, the question or page that it is in. */
function titlesOf(text: string, clashes: Clash[]): string[] {
  const reading = readDocument({ file: pageData.file, text });
  const { value } = reading;
  return clashes.map(({ line, mine: [first = ''] }) => {
    const path = reading.fault ? [] : reading.pathAt(line, first.length - first.trimStart().length + 1);
    const holder = valueAt(value, ownerOf(path));
    const name = textOf(
      valueAt(holder, ['label']) ?? valueAt(holder, ['title']) ?? valueAt(holder, ['name']),
      defaultLocale(value),
    );
    return name ? `At “${name}”` : `At line ${line}`;
  });
}

function Lines({ lines }: { lines: string[] }): VNode {
  if (lines.length === 0) return <span class="b-lines muted">Nothing</span>;
  const depths = lines.filter((line) => line.trim()).map((line) => line.length - line.trimStart().length);
  const depth = depths.reduce((least, each) => Math.min(least, each), Infinity);
  return <code class="b-lines">{lines.map((line) => line.slice(depth)).join('\n')}</code>;
}

interface ChoiceProps {
  title: string;
  clash: Clash;
  /** What the other side is called. */
  other: string;
  side: Side | undefined;
  onChoose: (side: Side) => void;
}

function Choice({ title, clash, other, side, onChoose }: ChoiceProps): VNode {
  const name = useId();
  const option = (value: Side, label: string, lines?: string[]): VNode => (
    <label class={`b-side b-side-${value}`}>
      <span>
        <input type="radio" name={name} checked={side === value} onChange={() => onChoose(value)} /> {label}
      </span>
      {lines && <Lines lines={lines} />}
    </label>
  );
  return (
    <fieldset class="b-clash">
      <legend dir="auto">{title}</legend>
      {option('mine', 'Yours', clash.mine)}
      {option('theirs', other, clash.theirs)}
      {clash.canKeepBoth && option('both', 'Keep both')}
    </fieldset>
  );
}

interface ChooseProps {
  lead: string;
  other: string;
  mine: string;
  theirs: string;
  parts: Merge;
  onChosen: (sides: Side[]) => void;
  onClose: () => void;
}

export function ChooseDialog({ lead, other, mine, theirs, parts, onChosen, onClose }: ChooseProps): VNode {
  const clashes = useMemo(() => clashesOf(parts), [parts]);
  const titles = useMemo(() => titlesOf(mine, clashes), [clashes]);
  // If the other saves again meanwhile, choices that were made for other lines do not count.
  const [chosen, setChosen] = useState(new Map<Clash, Side>());
  const sides = clashes.flatMap((clash) => chosen.get(clash) ?? []);
  const chooseAll = (side: Side): void => setChosen(new Map(clashes.map((clash) => [clash, side])));
  return (
    <Dialog title="Choose what stays" class="b-changes" onClose={onClose}>
      <p>{lead} Afterwards, Undo brings back what you did not choose.</p>
      {clashes.length > 1 && (
        <p class="b-row">
          <Button label="Yours everywhere" onClick={() => chooseAll('mine')} />
          <Button label={`${other} everywhere`} onClick={() => chooseAll('theirs')} />
        </p>
      )}
      {clashes.map((clash, index) => (
        <Choice
          key={index}
          title={titles[index]!}
          clash={clash}
          other={other}
          side={chosen.get(clash)}
          onChoose={(side) => setChosen(new Map(chosen).set(clash, side))}
        />
      ))}
      <div class="b-actions">
        <Menu
          label="Download"
          items={[
            { label: 'Your whole text', onChoose: () => download(mine) },
            { label: 'The other whole text', onChoose: () => download(theirs) },
          ]}
        />
        <Button
          label="Keep these"
          kind="primary"
          disabled={sides.length < clashes.length}
          onClick={() => onChosen(sides)}
        />
      </div>
    </Dialog>
  );
}

interface ChangesProps {
  before: string;
  after: string;
  onClose: () => void;
}

export function ChangesDialog({ before, after, onClose }: ChangesProps): VNode {
  const clashes = useMemo(() => clashesOf(compare(after, before)), [before, after]);
  const titles = useMemo(() => titlesOf(after, clashes), [clashes]);
  return (
    <Dialog title="What changed" class="b-changes" onClose={onClose}>
      {clashes.map(({ mine, theirs }, index) => (
        <div key={index} class="b-clash">
          <h3 dir="auto">{titles[index]}</h3>
          <div class="b-side">
            Before <Lines lines={theirs} />
          </div>
          <div class="b-side">
            Now <Lines lines={mine} />
          </div>
        </div>
      ))}
      <div class="b-actions">
        <Button label="Download the earlier text" onClick={() => download(before)} />
      </div>
    </Dialog>
  );
}
