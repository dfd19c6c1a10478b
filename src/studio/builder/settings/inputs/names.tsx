/** The names under which answers are stored. They change on request, and whatever names them follows. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Edit } from '../../../../editing/document/index.ts';
import { LIMITS } from '../../../../engine/limits.ts';
import { keyRefusal, renameField, renameOption } from '../../logic/references/index.ts';
import { announce, edit, getState, pageData, useValue } from '../../state.ts';
import { Button } from '../../ui/button.tsx';
import { TextInput } from '../../ui/text-input.tsx';
import { useFault, useLocales, type InputProps } from '../context.ts';
import { choicesIn } from '../questions.ts';
import { entriesOf, scalarOf } from '../written.ts';

interface RenameProps extends InputProps {
  /** Whether answers may be stored under this name. */
  isLive: boolean;
  warning: (old: string) => string;
  objection: (wanted: string) => string | undefined;
  edits: (wanted: string) => Edit[];
}

function Rename({ at, label, hint, unset, isLive, warning, objection, edits }: RenameProps): VNode {
  const old = scalarOf(at.value);
  const [typing, setTyping] = useState<{ old: string; text: string }>();
  const typed = typing?.old === old ? typing.text : old;
  const wanted = typed.trim().normalize();
  const isChanged = wanted !== old.normalize();
  const fault = useFault(at.path);
  const error = isChanged ? objection(wanted) : fault;

  function finish({ currentTarget }: Event, isWanted: boolean): void {
    if (isWanted && (!isChanged || error || !edit(edits(wanted)))) return;
    if (isWanted) announce(`Renamed to ${wanted}.`);
    (currentTarget as Element).closest('.s-name')?.querySelector('input')?.focus();
    setTyping(undefined);
  }
  return (
    <div class="s-name" data-own-undo={isChanged || undefined}>
      <TextInput
        label={label}
        hint={hint}
        placeholder={unset}
        isCode
        value={typed}
        error={error}
        onCommit={(text) => setTyping({ old, text })}
        onKeyDown={(event) => {
          if (!isChanged || (event.key !== 'Enter' && event.key !== 'Escape')) return;
          event.preventDefault();
          event.stopPropagation();
          finish(event, event.key === 'Enter');
        }}
      />
      <div class="s-rename" role="status">
        {isChanged && isLive && <p>{warning(old)}</p>}
      </div>
      {isChanged && (
        <div class="s-row s-flag">
          <Button
            label="Rename"
            kind="primary"
            aria-disabled={!!error}
            onClick={(event) => finish(event, true)}
          />
          <Button label="Cancel" onClick={(event) => finish(event, false)} />
        </div>
      )}
    </div>
  );
}

export function KeyInput(props: InputProps): VNode {
  const path = props.at.path.slice(0, -1);
  function objection(wanted: string): string | undefined {
    if (!wanted) return props.unset ? undefined : 'It needs a name.';
    if (wanted.length > LIMITS.keyLength) return `Keep it to ${LIMITS.keyLength} characters.`;
    return keyRefusal(getState().value, pageData.format, path, wanted);
  }
  return (
    <Rename
      {...props}
      isLive={pageData.liveValues.some(([key]) => key === scalarOf(props.at.value))}
      objection={objection}
      warning={(old) =>
        `Answers that are already stored stay under “${old}”, so results will show two questions. Links and apps that send “${old}” must change too.`
      }
      edits={(wanted) =>
        wanted ? renameField(getState().value, pageData.format, path, wanted) : props.at.to(undefined)
      }
    />
  );
}

export function OptionValueInput(props: InputProps): VNode {
  const locales = useLocales();
  const path = props.at.path.slice(0, -1);
  const field = entriesOf(useValue(path.slice(0, -2)));
  const key = scalarOf(field.key);
  function objection(wanted: string): string | undefined {
    const rival = choicesIn(field, String(path.at(-2)), locales).find(({ value }) => value === wanted);
    if (rival) return `“${rival.label}” is already stored as this.`;
    return wanted ? undefined : 'It cannot be empty.';
  }
  return (
    <Rename
      {...props}
      isLive={pageData.liveValues.some(
        ([each, values]) => each === key && values.includes(scalarOf(props.at.value)),
      )}
      objection={objection}
      warning={(old) => `Answers that are already stored keep “${old}”, so results will count the two apart.`}
      edits={(wanted) => renameOption(getState().value, pageData.format, path, wanted)}
    />
  );
}
