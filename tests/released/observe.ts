import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { ROOT, runOrThrow } from '../support/process.ts';

const readJson = (path: string) => JSON.parse(readFileSync(join(ROOT, path), 'utf8'));

export const manifest: {
  exports: Record<string, string | { types: string; default: string }>;
  bin: Record<string, string>;
} = readJson('package.json');

const specifierOf = (entry: string) => join('askwell', entry);

/** Each entry, and what a program gets by importing it. */
export async function runtimeExports() {
  // Node cannot load a component; the test site's build imports that entry.
  const specifiers = Object.keys(manifest.exports)
    .map(specifierOf)
    .filter((specifier) => specifier !== 'askwell/components');
  const script = `for (const specifier of ${JSON.stringify(specifiers)}) {
    const isJson = specifier.endsWith('.json');
    const module = await import(specifier, isJson ? { with: { type: 'json' } } : undefined);
    for (const name of Object.keys(module)) console.log(specifier, name);
  }`;
  const { stdout } = await runOrThrow(process.execPath, ['--input-type=module', '--eval', script]);
  return stdout.trim().split('\n');
}

/** Each name that an entry declares, with the members of its types. From the source, as the typed build is slow. */
export function declaredExports() {
  const entries = Object.entries(manifest.exports).flatMap(([entry, target]) =>
    typeof target === 'string'
      ? []
      : [[specifierOf(entry), join(ROOT, target.types.replace(/^\.\/lib\/(.*)\.d\.ts$/, '$1.ts'))] as const],
  );
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, ROOT);
  const program = ts.createProgram(
    entries.map(([, file]) => file),
    options,
  );
  const checker = program.getTypeChecker();
  const isOurs = (symbol: ts.Symbol) =>
    symbol.declarations?.some((node) => !node.getSourceFile().fileName.includes('/node_modules/'));

  return entries.flatMap(([specifier, file]) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(file)!)!;
    return checker.getExportsOfModule(module).flatMap((exported) => {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const type = checker.getDeclaredTypeOfSymbol(symbol);
      const members = (type.isUnion() ? type.types : [type]).flatMap((each) => each.getProperties());
      const name = `${specifier} ${exported.name}`;
      return [name, ...members.filter(isOurs).map((member) => `${name}.${member.name}`)];
    });
  });
}

/** Each command with its flags and its arguments' places, by following `--help` down. */
export async function commands(bin: string, path: string[] = []): Promise<string[]> {
  const { stdout } = await runOrThrow(process.execPath, [join(ROOT, manifest.bin[bin]!), ...path, '--help']);
  const section = (title: string) =>
    (stdout.split(`\n${title}\n\n`)[1]?.split('\n\n')[0]?.trim().split('\n') ?? []).map(
      (line) => line.trim().split(/ {2,}/)[0]!,
    );
  const command = [bin, ...path].join(' ');
  const flags = section('OPTIONS').flatMap((option) => {
    const [names, hint = ''] = option.split('=') as [string, string?];
    const choices = hint.includes('|') ? hint.slice(1, -1).split('|') : [];
    return [...names.split(', '), ...choices.map((choice) => `${names}=${choice}`)];
  });
  const places = section('ARGUMENTS').map((name, index) => `${index + 1}:${name}`);
  const found = [command, ...[...places, ...flags].map((name) => `${command} ${name}`)];
  for (const name of section('COMMANDS')) found.push(...(await commands(bin, [...path, name])));
  return found;
}

/** The path of every key in a JSON Schema, and `path=value` for each value that it lists. */
function keysIn(schema: any, path = ''): string[] {
  if (!schema) return [];
  const parts = [schema.items, schema.then, schema.anyOf, schema.oneOf, schema.allOf].flat(1);
  return [
    ...(schema.enum ?? ('const' in Object(schema) ? [schema.const] : [])).map(
      (value: string) => `${path}=${value}`,
    ),
    ...Object.entries(schema.properties ?? {}).flatMap(([key, inner]) => {
      const name = path ? `${path}.${key}` : key;
      return [name, ...keysIn(inner, name)];
    }),
    ...parts.flatMap((part) => keysIn(part, path)),
  ];
}

/** The keys of a form, then those of each field type. */
export function definitionKeys(schema: any) {
  const { properties, allOf } = schema.$defs.field;
  const ofType = (type: string) =>
    allOf.find((branch: any) => branch.if.properties.type.const === type)?.then;
  return [
    ...keysIn(schema).map((key) => `form ${key}`),
    ...properties.type.enum.flatMap((type: string) => keysIn(ofType(type)).map((key) => `${type} ${key}`)),
  ];
}

export const publishedSchema = () => readJson(manifest.exports['./schema.json'] as string);

/** Each tool, and each of its parameters. */
export function toolNames(tools: { name: string; inputSchema?: unknown }[]) {
  return tools.flatMap(({ name, inputSchema }) => [
    name,
    ...keysIn(inputSchema).map((key) => `${name} ${key}`),
  ]);
}
