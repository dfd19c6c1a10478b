import type { BrokenRule } from '../../engine/faults.ts';
import type { Field, FieldWith } from '../../engine/form.ts';

export type FileField<T = string> = FieldWith<{ maxSize: number }, T>;

/** Any type with a `maxSize` is answered by uploads. */
export function isFileField<T>(field: Field<T>): field is FileField<T> {
  return 'maxSize' in field;
}

/** What a browser's `File` and a stored file's reference have in common. */
export interface FileFacts {
  name: string;
  type: string;
  size: number;
}

/** Decimal units, as authors write `maxSize`. Rounded down, so that a file of the size shown always fits. */
export function formatSize(bytes: number, locale = 'en'): string {
  const [scale, unit] = bytes < 1e3 ? [1, 'byte'] : bytes < 1e6 ? [1e3, 'kilobyte'] : [1e6, 'megabyte'];
  const unitDisplay = scale === 1 ? 'long' : 'short';
  const size = Math.floor((bytes * 10) / scale) / 10;
  return size.toLocaleString(locale, { style: 'unit', unit, unitDisplay, numberingSystem: 'latn' });
}

/** A field's `accept` as people say it: “PDF, JPEG, image”. */
export function formatAccept(accept: string[]): string {
  const names = accept.map((rule) =>
    rule.endsWith('/*') ? rule.slice(0, -2) : rule.replace(/^\.|^.*\/(x-)?|\+.*/g, '').toUpperCase(),
  );
  return [...new Set(names)].join(', ');
}

const JPEG = ['.jpg', '.jpeg', '.jpe', '.jfif'];

/** Other spellings of one format's extension. */
const SAME_FORMAT = [
  JPEG,
  ['.tif', '.tiff'],
  ['.heic', '.heif'],
  ['.htm', '.html'],
  ['.mpg', '.mpeg'],
  ['.aif', '.aiff'],
  ['.mid', '.midi'],
  ['.yml', '.yaml'],
  ['.md', '.markdown'],
  ['.tgz', '.tar.gz'],
];

/** A field's `accept`, with each extension in all of its spellings. */
export function acceptedTypes(accept: string[]): string[] {
  const spellings = (rule: string): string[] =>
    // Systems disagree on the media type of a `.jfif`.
    /^image\/p?jpe?g$/.test(rule)
      ? [rule, ...JPEG]
      : (SAME_FORMAT.find((format) => format.includes(rule)) ?? [rule]);
  return [...new Set([...accept, ...accept.flatMap(spellings)])];
}

/** The browser checks this before it sends a file, and the server once it has seen the content. */
export function brokenFileRule(field: FileField, { name, type, size }: FileFacts): BrokenRule | undefined {
  const { accept, maxSize } = field;
  const matches = (rule: string): boolean =>
    rule[0] === '.'
      ? name.toLowerCase().endsWith(rule)
      : rule === type || rule === type.replace(/\/.*/, '/*');
  if (accept?.length && !acceptedTypes(accept).some(matches)) return ['accept', formatAccept(accept)];
  return size > maxSize ? ['maxSize'] : undefined;
}
