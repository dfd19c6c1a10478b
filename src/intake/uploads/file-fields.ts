import { everyField, fieldsOf, flatten, isRepeat, type Field, type Form } from '../../engine/form.ts';
import { isRecord, type Input } from '../../engine/input.ts';
import { own } from '../../engine/submission.ts';
import { isFileField, type FileField } from '../../fields/file/accept.ts';

type Pages = Pick<Form, 'pages'>;

/** One place that takes files. */
export interface FileSlot {
  field: FileField;
  /** The qualified name, such as `guests[1].photo`. */
  path: string;
}

const withFiles = new WeakMap<Pages['pages'], boolean>();

export function takesFiles({ pages }: Pages): boolean {
  if (!withFiles.has(pages)) {
    withFiles.set(pages, everyField(pages).some(isFileField));
  }
  return withFiles.get(pages)!;
}

export function mostFiles(field: FileField): number {
  return field.max ?? 1;
}

/** The bytes of the most and the largest files that these fields take. */
export function capacity(fields: Field[]): number {
  return fields.reduce((sum, field) => {
    if (isRepeat(field)) return sum + field.max * capacity(flatten(field.fields));
    return isFileField(field) ? sum + field.maxSize * mostFiles(field) : sum;
  }, 0);
}

/** The field's name in the store. It has no instance numbers, which change when an instance is removed. */
export function storedName({ path }: FileSlot): string {
  return path.replace(/\[\d+]/g, '');
}

/** Each slot has one spelling, so that another cannot get round its count. */
export function findFileSlot(form: Pages, name: string): FileSlot | undefined {
  const path = name.replace(/\[]$/, '');
  const steps = path.split('.');
  const last = steps.pop();
  let fields = fieldsOf(form);
  for (const step of steps) {
    const [, key, index] = /^([^[]+)\[(0|[1-9]\d*)]$/.exec(step) ?? [];
    const repeat = fields.filter(isRepeat).find((field) => field.key === key);
    if (!repeat || Number(index) >= repeat.max) return undefined;
    fields = flatten(repeat.fields);
  }
  const field = fields.filter(isFileField).find(({ key }) => key === last);
  return field && { field, path };
}

/** Each slot that has a value in `input`, with the record that holds the value. */
export function filledSlots(form: Pages, input: Input): (FileSlot & { holder: Input })[] {
  const walk = (fields: Field[], holder: Input, prefix: string): (FileSlot & { holder: Input })[] =>
    fields.flatMap((field) => {
      const value = own(holder, field.key);
      const path = prefix + field.key;
      if (value === undefined) return [];
      if (isFileField(field)) return [{ field, path, holder }];
      if (!isRepeat(field)) return [];
      const members = flatten(field.fields);
      // A lone record is looked into as well, in case the judge reads it as one instance.
      return (Array.isArray(value) ? value : [value]).flatMap((instance: unknown, index) =>
        isRecord(instance) ? walk(members, instance, `${path}[${index}].`) : [],
      );
    });
  return takesFiles(form) ? walk(fieldsOf(form), input, '') : [];
}

/** A file that was sent under a name that takes none. No field takes this, since no key or row is empty. */
export function strayFile(name: string): Input {
  return { '': name };
}
