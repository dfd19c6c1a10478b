/** The settings of a question, an option, a page and the form. The format says what each has. */
import type { ComponentChildren, VNode } from 'preact';
import type { Path } from '../../../editing/document/index.ts';
import type { Control, Setting } from '../../../syntax/readers/control.ts';
import { pageData, useValue } from '../state.ts';
import { AnyInput } from './any-input.tsx';
import { bindingAt, optionBinding } from './binding.ts';
import { Around } from './context.ts';
import { SettingsList } from './settings-list.tsx';
import { typeOf } from '../model/types.ts';
import { idleBesideList } from '../lists/source.ts';

const ON_CANVAS: Control['kind'][] = ['type', 'fields', 'pages', 'options', 'endings'];

/** Leaves out what the canvas edits, and the keys named, which a card has. */
function except(names: string[]): (setting: Setting) => boolean {
  return ({ name, control }) => names.includes(name) || ON_CANVAS.includes(control.kind);
}

interface PanelProps {
  path: Path;
  omit: string[];
}

function Panel({ field, children }: { field?: unknown; children: ComponentChildren }): VNode {
  return <Around.Provider value={{ field, Input: AnyInput }}>{children}</Around.Provider>;
}

export function FieldSettings({ path, omit }: PanelProps): VNode {
  const field = useValue(path);
  const type = typeOf(pageData.format.types, field);
  if (!type) return <p class="b-hint">Choose a type for this question to see its settings.</p>;
  return (
    <Panel field={field}>
      <SettingsList
        key={type.type}
        at={bindingAt(path, field)}
        settings={type.settings}
        defaults={type.defaults}
        omit={except([...omit.filter((name) => name !== 'required'), ...idleBesideList(field)])}
      />
    </Panel>
  );
}

export function OptionSettings({ path, omit }: PanelProps): VNode | null {
  const option = useValue(path);
  const type = typeOf(pageData.format.types, useValue(path.slice(0, -2)));
  const list = type?.settings.find(({ name }) => name === path.at(-2))?.control;
  if (list?.kind !== 'options') return null;
  return (
    <Panel>
      <SettingsList at={optionBinding(path, option)} settings={list.settings} omit={except(omit)} />
    </Panel>
  );
}

export function PageSettings({ path, omit }: PanelProps): VNode {
  return (
    <Panel>
      <SettingsList
        at={bindingAt(path, useValue(path))}
        settings={pageData.format.page}
        omit={except(omit)}
      />
    </Panel>
  );
}

export function FormSettings(): VNode {
  return (
    <Panel>
      <SettingsList
        at={bindingAt([], useValue([]))}
        settings={pageData.format.form}
        omit={except([])}
        isSheet
      />
    </Panel>
  );
}
