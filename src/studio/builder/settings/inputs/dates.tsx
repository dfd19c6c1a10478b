import type { VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useBuilder } from '../../state.ts';
import { Button } from '../../ui/button.tsx';
import { useFault, write, writeTyped, type ControlProps, type InputProps } from '../context.ts';
import { Fault, Group, keepFocusNear } from '../frame.tsx';
import { momentIn, spellMoment, timeIn } from '../spellings.ts';
import { isSet, scalarOf } from '../written.ts';
import { ChoiceInput } from './choices.tsx';

interface PickerProps {
  part: 'date' | 'time';
  label: string;
  value: string;
  isDisabled?: boolean;
  onPick: (value: string) => void;
}

/** A browser gives a half-typed date as empty, so the box keeps its own value until that is whole. */
function Picker({ part, label, value, isDisabled, onPick }: PickerProps): VNode {
  const id = useId();
  const box = useRef<HTMLInputElement>(null);
  const [isUnfinished, setUnfinished] = useState(false);
  useLayoutEffect(() => {
    if (box.current!.value !== value) box.current!.value = value;
    setUnfinished(false);
  }, [value]);
  return (
    <div class="b-field">
      <input
        ref={box}
        type={part}
        max={part === 'date' ? '9999-12-31' : undefined}
        disabled={isDisabled}
        aria-label={label}
        aria-invalid={isUnfinished || undefined}
        aria-describedby={id}
        onInput={({ currentTarget }) => currentTarget.validity.badInput || onPick(currentTarget.value)}
        onBlur={({ currentTarget: { validity, value: typed } }) => {
          setUnfinished(validity.badInput);
          // Emptying the last part of a half-typed date sends no event.
          if (!validity.badInput && typed !== value) onPick(typed);
        }}
      />
      <div id={id}>
        <Fault words={isUnfinished ? `This is not a whole, real ${part}, so it is not saved.` : undefined} />
      </div>
    </div>
  );
}

function Clear({ at, label }: InputProps): VNode | null {
  if (!isSet(at.value)) return null;
  return (
    <Button
      label={`Clear ${label}`}
      icon="close"
      iconOnly
      onClick={(event) => {
        keepFocusNear(event);
        write(at, undefined);
      }}
    />
  );
}

export function TimeInput(props: InputProps): VNode {
  const { at, label } = props;
  return (
    <Group {...props} fault={useFault(at.path)}>
      <div class="s-row">
        <Picker
          part="time"
          label={label}
          value={timeIn(scalarOf(at.value)) ?? ''}
          onPick={(time) => writeTyped(at, time)}
        />
        <Clear {...props} />
      </div>
    </Group>
  );
}

/** A day and, unless it is only a date, a time that may be left out. */
export function DateInput(props: ControlProps<'date' | 'datetime' | 'moment'>): VNode {
  const { at, label, control, hint = '' } = props;
  const zone = scalarOf(useBuilder(({ value }) => value.timezone)) || 'UTC';
  const moment = momentIn(scalarOf(at.value));
  const offset = moment?.offset && `UTC${moment.offset.replace(/z/i, '')}`;
  const where =
    moment && control.kind === 'moment' ? ` Time zone: ${offset ?? zone.replaceAll('_', ' ')}.` : '';
  const isDay = control.kind === 'date';
  return (
    <Group {...props} hint={hint + where} fault={useFault(at.path)}>
      <div class="s-moment">
        <div class="s-row">
          <Picker
            part="date"
            label={isDay ? label : `${label}: date`}
            value={moment?.date ?? ''}
            onPick={(date) => writeTyped(at, date && spellMoment({ ...moment, date }))}
          />
          {!isDay && (
            <Picker
              part="time"
              label={`${label}: time`}
              value={moment?.time ?? ''}
              isDisabled={!moment}
              onPick={(time) => moment && writeTyped(at, spellMoment({ ...moment, time }))}
            />
          )}
        </div>
        <Clear {...props} />
      </div>
      {moment && offset && (
        <Button
          label="Use the form’s time zone"
          onClick={(event) => {
            keepFocusNear(event);
            write(at, spellMoment({ ...moment, offset: undefined }));
          }}
        />
      )}
    </Group>
  );
}

const spaced = (zone: string): string => zone.replaceAll('_', ' ');

export function ZoneInput(props: InputProps): VNode {
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // The city comes first, so that typing its name finds it.
  const [choices] = useState(() =>
    [...new Set(['UTC', here, ...Intl.supportedValuesOf('timeZone')])]
      .map((value) => ({ value, label: spaced(value).replace(/^(.*)\/(.*)$/, '$2 ($1)') }))
      .sort((a, b) => a.label.localeCompare(b.label, 'en')),
  );
  const isElsewhere = here.includes('/') && !isSet(props.at.value);
  return (
    <div class="s-flag">
      <ChoiceInput {...props} choices={choices} />
      {isElsewhere && (
        <Button
          label={`Use this device’s: ${spaced(here)}`}
          icon="globe"
          onClick={(event) => {
            keepFocusNear(event);
            write(props.at, here);
          }}
        />
      )}
    </div>
  );
}
