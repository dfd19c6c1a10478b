/** `questionOrder: random`, which a page takes from the survey and a panel from what is around it. */
import { takes } from '../ask-type.ts';
import type { YamlMap } from '../imported.ts';
import type { SourceObject } from './source-object.ts';

const orders = new WeakMap<YamlMap, string>();

/** Of the survey, a page or a panel. */
export function noteOrder(part: YamlMap, source: SourceObject): YamlMap {
  orders.set(part, source.string('questionOrder', 'questionsOrder') ?? 'default');
  return part;
}

function isRandom(part: YamlMap, isRandomAround: boolean): boolean {
  const order = orders.get(part);
  return order === 'random' || (order === 'default' && isRandomAround);
}

function shufflePanels(parent: YamlMap, isRandomAround: boolean): void {
  for (const field of parent.fields as YamlMap[]) {
    if (!orders.has(field)) continue;
    const { fields } = field as { fields: YamlMap[] };
    const shuffles = isRandom(field, isRandomAround);
    shufflePanels(field, shuffles);
    if (!shuffles || fields.length < 2) continue;
    // Keys are written in the order in which they were set.
    delete field.fields;
    Object.assign(field, { shuffle: true, fields });
  }
}

/** A page's `shuffle` would move the page itself, so its questions go into a group. */
export function shuffleQuestions(form: YamlMap, pages: YamlMap[]): void {
  for (const page of pages) {
    const shuffles = orders.has(page) ? isRandom(page, isRandom(form, false)) : isRandom(form, false);
    shufflePanels(page, shuffles);
    const fields = page.fields as YamlMap[];
    // The page's description stays on top.
    const asked = fields[0] && takes(fields[0], 'text') ? fields.slice(1) : fields;
    if (shuffles && asked.length > 1)
      page.fields = [...fields.slice(0, -asked.length), { type: 'group', shuffle: true, fields: asked }];
  }
}
