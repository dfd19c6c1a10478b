import { idOf, parseInstance } from '../../engine/paths.ts';
import type { RepeatSlot, Slot } from '../../engine/verdict.ts';
import { instanceName } from '../../fields/repeat/answer.ts';
import { find, findAll, slotAround } from '../controls.ts';
import type { Feature, LiveForm } from '../live-form.ts';
import { showProblems } from '../problems.ts';

const NAMING_ATTRIBUTES = ['name', 'data-field', 'id', 'for', 'aria-describedby'];

function boxOf({ root }: LiveForm, path: string): HTMLElement {
  return find(root, `[data-field="${path}"]`);
}

function instancesIn(box: HTMLElement): HTMLElement[] {
  return findAll(box, ':scope>div>.aw-instance');
}

/** Gives everything in an instance another index, the templates of inner repeats too. */
function renumber(live: LiveForm, instance: ParentNode, path: string, from: number, to: number): void {
  const [before, after] = [`${path}[${from}]`, `${path}[${to}]`];
  const idStart = (name: string): string => `${idOf(live.root.id, name)}-`;
  for (const element of findAll(instance, '*')) {
    for (const name of element instanceof HTMLButtonElement ? ['id', 'value'] : NAMING_ATTRIBUTES) {
      const value = element.getAttribute(name);
      if (value)
        element.setAttribute(name, value.replace(before, after).replaceAll(idStart(before), idStart(after)));
    }
    if (element instanceof HTMLTemplateElement) renumber(live, element.content, path, from, to);
  }
}

function append(live: LiveForm, path: string): HTMLElement {
  const box = boxOf(live, path);
  const template = find(box, ':scope>template') as HTMLTemplateElement;
  const instance = document.importNode(template.content.firstElementChild as HTMLElement, true);
  // Before it joins the form, where its radios would untick those of the first instance.
  renumber(live, instance, path, 0, instancesIn(box).length);
  return template.previousElementSibling!.appendChild(instance);
}

export const repeats: Feature = (live) => {
  const { messages } = live.data;

  live.on('askwell:fill', (event) => {
    for (const { path, instances } of (event as CustomEvent<Slot[]>).detail) {
      if (!instances) continue;
      const present = instancesIn(boxOf(live, path));
      for (const extra of present.slice(instances.length)) extra.remove();
      for (let count = present.length; count < instances.length; count++) append(live, path);
    }
  });

  live.onUpdate((changed) => {
    if (changed) return;
    for (const template of findAll(live.root, 'template')) {
      const slot = slotAround(live, template) as RepeatSlot;
      const instances = instancesIn(template.parentElement!);
      const add = template.nextElementSibling as HTMLElement;
      add.hidden = instances.length >= slot.field.max;
      add.firstChild!.textContent = instances.length > 0 ? messages.add! : messages.addFirst!;
      instances.forEach((instance, index) => {
        const remove = instance.lastElementChild as HTMLElement;
        remove.hidden = instances.length <= slot.field.min;
        const name = instanceName(slot, index);
        instance.firstChild!.textContent = name;
        remove.lastChild!.textContent = ` ${name}`;
      });
    }
  });

  live.intents.add = (path) => {
    const instance = append(live, path);
    live.update();
    instance.focus();
  };

  live.intents.remove = (instancePath) => {
    const [path, removed] = parseInstance(instancePath);
    const box = boxOf(live, path);
    instancesIn(box).forEach((instance, index) => {
      if (index === removed) instance.remove();
      else if (index > removed) renumber(live, instance, path, index, index - 1);
    });
    live.update();
    // The errors on show name the old numbers.
    showProblems(live, []);
    find(box, ':scope>button').focus();
  };
};
