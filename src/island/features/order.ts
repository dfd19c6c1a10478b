import { everyField, type Field } from '../../engine/form.ts';
import { membersInOrder, pagesInOrder } from '../../engine/order.ts';
import { boxesOf, findAll, readControls } from '../controls.ts';
import type { Feature } from '../live-form.ts';

/** Gives these elements one another's places. A long list is split into runs, so they may have several parents. */
function putInOrder(wanted: HTMLElement[]): void {
  const present = wanted.toSorted((a, b) =>
    a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1,
  );
  if (present.every((element, place) => element === wanted[place])) return;
  // Moving things loses the focus.
  const focused = document.activeElement as HTMLElement | null;
  const places = present.map((element) => element.parentNode!.insertBefore(new Text(), element));
  places.forEach((place, index) => place.replaceWith(wanted[index]!));
  focused?.focus({ preventScroll: true });
}

/** Keeps the form's pages and groups in the order of the seed: in its data, which all else follows, and on the page. */
export const order: Feature = (live) => {
  const { root, data, engine } = live;
  const { form } = data;
  const authored = data.unsplit ?? form.pages;
  const groups = everyField(authored).filter((field) => field.shuffle && field.fields);
  const members = new Map(groups.map((group) => [group, group.fields!]));
  const arrangedBy = new WeakMap<Element, string>();
  let seed: string | undefined;

  function rearrange(next: string): void {
    for (const [group, fields] of members)
      (group as { fields: Field[] }).fields = membersInOrder(engine.types, group.key, fields, next);
    const pages = pagesInOrder(authored, next);
    form.pages = live.toScreens?.(pages) ?? pages;
    live.verdict = live.judge(readControls(root));
    const boxes = boxesOf(root);
    if (findAll(root, '.aw-step').length > 0)
      putInOrder(
        form.pages.map(({ fields }) => boxes.get(fields[0]!.key)!.closest<HTMLElement>('.aw-step')!),
      );
  }

  live.onUpdate((changed) => {
    if (changed) return;
    if (seed !== live.seed) rearrange((seed = live.seed!));
    const boxes = boxesOf(root);
    for (const { field, path, scope } of live.verdict.slots.values()) {
      const box = boxes.get(path);
      if (!box || !members.has(field) || arrangedBy.get(box) === seed) continue;
      putInOrder(field.fields!.map(({ key }) => boxes.get(scope.prefix + key)!));
      arrangedBy.set(box, seed!);
    }
  });
  // A draft is then laid over pages that are already in their order.
  live.update();
};
