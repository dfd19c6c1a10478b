import { describe, expect, it } from 'vitest';
import { describeFormat, type Format } from '../../src/definition/format.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { publishedSchema } from '../../src/definition/schema.ts';
import { importSiteTypes } from '../../src/fields/custom/site-types.ts';
import type { Control, Setting } from '../../src/syntax/readers/control.ts';

const types = await importSiteTypes(`export default {
  'book-number': { extends: 'text', description: 'An ISBN.', defaults: { maxLength: 13 }, settings: { emptyText: 'An example.' } },
  size: { extends: 'select', name: 'Shirt size', description: 'S to L.', defaults: { options: ['S', 'L'] } },
}`);
const format = describeFormat(types);

/** The path of each key, such as `pages.title`. A list adds no step. */
function keysInSchema(schema: any, at = ''): string[] {
  const inner = [schema.items ?? [], schema.anyOf ?? []].flat();
  return [
    ...Object.entries(schema.properties ?? {}).flatMap(([name, each]) => [
      at + name,
      ...keysInSchema(each, `${at}${name}.`),
    ]),
    ...inner.flatMap((each) => keysInSchema(each, at)),
  ];
}

function settingsIn(control: Control): Setting[] {
  if ('item' in control) return settingsIn(control.item);
  return 'settings' in control ? control.settings : [];
}

function flattened(settings: Setting[], at = ''): [string, Setting][] {
  return settings.flatMap((each): [string, Setting][] => [
    [at + each.name, each],
    ...flattened(settingsIn(each.control), `${at}${each.name}.`),
  ]);
}

const pathsOf = (settings: Setting[]) => new Set(flattened(settings).map(([path]) => path));

describe('the format, as the builder gets it', () => {
  const schema = publishedSchema(types) as any;

  it('has a control for every key of the JSON Schema', () => {
    expect(pathsOf(format.form)).toEqual(new Set(keysInSchema(schema)));
    const variants = schema.$defs.field.allOf.map(({ then }: any) => then);
    expect(format.types.map(({ type }) => type)).toEqual(schema.$defs.field.properties.type.enum);
    format.types.forEach(({ type, settings }, index) => {
      expect(pathsOf(settings), type).toEqual(new Set(keysInSchema(variants[index])));
    });
  });

  it('speaks in plain words', () => {
    const settings = [format.form, ...format.types.map((type) => type.settings)].flatMap((each) =>
      flattened(each),
    );
    for (const [path, { label, hint, unset }] of settings) {
      expect(label, path).not.toBe('');
      expect([label, hint, unset].join(), path).not.toMatch(/`|Markdown|YAML|instance/);
    }
    for (const { type, name, description, icon } of format.types) {
      expect(name + description, type).not.toContain('`');
      expect(icon, type).toMatch(/^M[\w .-]+$/);
    }
  });

  it('is plain data', () => {
    expect(JSON.parse(JSON.stringify(format)) as Format).toEqual(format);
  });

  it.each(format.types)('starts a $type that has no fault', ({ type, starter }) => {
    const fields = (starter.fields as object[] | undefined)?.map((member) => ({ key: 'member', ...member }));
    const source = JSON.stringify({ name: 'New', fields: [{ key: 'first', type, ...starter, fields }] });
    expect(readDefinition(source, 'new.json', types).diagnostics).toEqual([]);
  });

  it("offers a site's own types, with their settings and defaults", () => {
    const [book, size] = format.types.slice(-2);
    expect(book).toMatchObject({ name: 'Book number', base: 'text', defaults: { maxLength: 13 } });
    expect(book!.settings.at(-1)).toMatchObject({
      name: 'emptyText',
      label: 'Empty text',
      hint: 'An example.',
    });
    expect(size).toMatchObject({ name: 'Shirt size', category: 'This site' });
    expect(size!.starter).not.toHaveProperty('options');
  });
});
