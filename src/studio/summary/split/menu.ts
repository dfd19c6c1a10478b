import type { Element } from 'hast';
import { h } from 'hastscript';
import type { Definition } from '../../../engine/form.ts';
import { splitChoices } from '../../../results/summary/split/choices.ts';
import { selectField } from '../../controls.ts';

/** For the filter's form, so that either button sends all that the screen says. `error` is why `by` cannot split. */
export function splitMenu(definition: Definition, by = '', error?: string): Element {
  const choices = splitChoices(definition);
  const option = ({ by: value, label }: { by: string; label: string }): Element =>
    h('option', { value, selected: value === by }, label);
  const under = (label: string, isBuiltIn: boolean): Element[] => {
    const options = choices.filter((choice) => choice.isBuiltIn === isBuiltIn).map(option);
    return options.length > 0 ? [h('optgroup', { label }, options)] : [];
  };
  // A question of an earlier version, or a faulty one, can come from the address.
  const unlisted = by && !choices.some((choice) => choice.by === by) ? [option({ by, label: by })] : [];
  const field = selectField({ name: 'by', label: 'Split by', error }, [['', 'Nothing']], by);
  const select = field.children.at(-1) as Element;
  select.children.push(...unlisted, ...under('Questions', false), ...under('Time and source', true));
  return h('div.row.summary-menu', field, h('button', { type: 'submit' }, 'Split'));
}
