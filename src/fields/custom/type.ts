import type { Element } from 'hast';
import type { h } from 'hastscript';
import type { AnswerType } from '../../engine/answer-type.ts';

export const BASES = [
  'text',
  'textarea',
  'email',
  'url',
  'tel',
  'number',
  'scale',
  'select',
  'multiselect',
  'boolean',
  'date',
  'time',
  'datetime',
] as const;

export type CustomSettings = Record<string, string | undefined>;

/**
 * The default export of a file in `src/field-types/`. It runs in the browser and on the server.
 * Its answers have the shape of its base's, which is how logic, tools, summaries and exports know them.
 */
export interface CustomFieldType<Value = string> {
  extends: (typeof BASES)[number];
  /** What the Studio's builder calls it, by default its file's name. */
  name?: string;
  /** One sentence, for authors' editors and for agents. */
  description: string;
  /** Keys of the base, as in a definition, for a field that does not set them. */
  defaults?: Record<string, unknown>;
  /** Keys of its own that a field may set, each with its description. Their values arrive as text. */
  settings?: Record<string, string>;
  /** Tidies what was sent, before the base reads it. It must leave a tidy value as it is. */
  read?(raw: unknown, settings: CustomSettings): unknown;
  /** Sees only what the base accepts. `false` gives the field's `invalid` message. */
  check?(value: Value, settings: CustomSettings): boolean;
  /** Changes the base's HTML tree, in place. `control` is its first input, select or text area. */
  render?(parts: { box: Element; control: Element; settings: CustomSettings; h: typeof h }): void;
}

export function customised(base: AnswerType, custom: CustomFieldType<unknown>): AnswerType {
  return {
    ...base,
    read: (raw, field, localised, asking) =>
      base.read(custom.read?.(raw, field.settings ?? {}) ?? raw, field, localised, asking),
    check: (value, field, asking) =>
      base.check?.(value, field, asking) ??
      (custom.check?.(value, field.settings ?? {}) === false ? ['invalid'] : undefined),
  };
}
