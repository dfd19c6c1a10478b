/** The rows of buttons above and below an open question. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { TypeFormat } from '../../../definition/format.ts';
import type { Path } from '../../../editing/document/index.ts';
import { truthOf } from '../../../syntax/readers/values.ts';
import { isLive } from '../actions/naming.ts';
import { step } from '../actions/moves.ts';
import { duplicate, remove, retype, ungroup } from '../actions/questions.ts';
import { cardOf, cardsToChangeTo } from '../model/cards.ts';
import { settingOf } from '../model/types.ts';
import { edit, pageData, show, useBuilder } from '../state.ts';
import { Button } from '../ui/button.tsx';
import { Menu } from '../ui/menu.tsx';
import { Toggle } from '../ui/toggle.tsx';
import { NARROW, useMedia } from '../ui/use-media.ts';
import { isOn, valueAt } from '../values.ts';
import { MoveDialog } from './move-dialog.tsx';
import { TypePicker } from './type-picker.tsx';

export interface OpenProps {
  path: Path;
  field: unknown;
  type?: TypeFormat;
}

export function requirementOf(field: unknown): 'always' | 'sometimes' | 'never' {
  const required = valueAt(field, ['required']);
  if (isOn(required)) return 'always';
  return typeof required === 'string' && required !== '' && truthOf(required) !== false
    ? 'sometimes'
    : 'never';
}

function openSettings(): void {
  show({ pane: 'settings', isPaneOpen: true });
}

/** It is needed only while the settings are out of sight. */
export function SettingsButton(): VNode | null {
  const isNarrow = useMedia(NARROW);
  const isCovered = useBuilder(({ pane }) => pane !== 'settings');
  if (!isNarrow && !isCovered) return null;
  return (
    <Button
      label="More settings"
      icon="settings"
      kind="quiet"
      class="b-more-settings"
      onClick={openSettings}
    />
  );
}

export function TypeButton({ path, field, type }: OpenProps): VNode {
  const [isPicking, setPicking] = useState(false);
  const card = type && cardOf(type, field);
  const offers = cardsToChangeTo(pageData.format.types, field).map((each) => ({
    ...each,
    onChoose: () => retype(path, each),
  }));
  const note = isLive(field)
    ? 'This question is live. Answers that were already given may not fit another type; you will see which before you publish.'
    : undefined;
  const name = card?.name ?? 'Unknown type';
  return (
    <>
      <Button
        label={name}
        icon={card?.icon ?? 'warning'}
        class="b-type"
        aria-label={`${name}: change the type`}
        aria-haspopup="dialog"
        disabled={pageData.isReadOnly}
        onClick={() => setPicking(true)}
      />
      {isPicking && (
        <TypePicker title="Change the type" offers={offers} note={note} onClose={() => setPicking(false)} />
      )}
    </>
  );
}

function Required({ path, field }: OpenProps): VNode {
  const requirement = requirementOf(field);
  if (requirement === 'sometimes')
    return <Button label="Required on a condition" icon="branch" kind="quiet" onClick={openSettings} />;
  const at = [...path, 'required'];
  return (
    <Toggle
      label="Required"
      checked={requirement === 'always'}
      onChange={(isRequired) =>
        edit([isRequired ? { op: 'set', path: at, value: true } : { op: 'remove', path: at }])
      }
    />
  );
}

export function CardTools(props: OpenProps): VNode | null {
  const { path, type } = props;
  const [isMoving, setMoving] = useState(false);
  if (pageData.isReadOnly) return null;
  return (
    <div class="b-card-tools">
      {settingOf(type, 'required') && <Required {...props} />}
      <div>
        <Button label="Duplicate" icon="copy" iconOnly onClick={() => duplicate(path)} />
        <Button label="Delete" icon="trash" iconOnly onClick={() => remove(path)} />
        <Menu
          label="More actions"
          icon="more"
          iconOnly
          items={[
            { label: 'Move up', icon: 'up', onChoose: () => step(path, -1) },
            { label: 'Move down', icon: 'down', onChoose: () => step(path, 1) },
            { label: 'Move to…', icon: 'right', onChoose: () => setMoving(true) },
            type?.members === 'shared' && { label: 'Ungroup', icon: 'list', onChoose: () => ungroup(path) },
          ]}
        />
      </div>
      {isMoving && <MoveDialog path={path} onClose={() => setMoving(false)} />}
    </div>
  );
}
