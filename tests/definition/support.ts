import { expect } from 'vitest';
import { readDefinition } from '../../src/definition/read.ts';

/** A form whose first field starts at line 3, column 5. */
export const formWith = (...fields: string[]) =>
  `name: Test\nfields:\n${fields.map((field) => `  - ${field.replaceAll('\n', '\n    ')}\n`).join('')}`;

/** A form with one field, whose further keys start at line 6, column 5. */
export const question = (type: string, keys: string) => formWith(`key: a\ntype: ${type}\nlabel: A\n${keys}`);

/** The errors of a file that must be refused. */
export function faults(source: string, file = 'test.yaml') {
  const { definition, diagnostics } = readDefinition(source, file);
  expect(definition).toBeUndefined();
  return diagnostics.map(({ line, column, message, fix }) => `${line}:${column} ${message}; ${fix}`);
}

export function clean(source: string, file = 'test.yaml') {
  const { definition, diagnostics } = readDefinition(source, file);
  expect(diagnostics).toEqual([]);
  return definition!;
}

export const cleanFields = (source: string, file?: string) => clean(source, file).pages[0]!.fields;

/** A form with one field, whose own keys start at line 1. */
export const settings = (keys: string) => `${keys}\n${question('text', '')}`;

/** The warnings of a file that must be accepted. */
export function warnings(source: string) {
  const { definition, diagnostics } = readDefinition(source, 'test.yaml');
  expect(definition).toBeDefined();
  return diagnostics.map(({ line, column, message, fix }) => `${line}:${column} ${message}; ${fix}`);
}
