import js from '@eslint/js';
import astro from 'eslint-plugin-astro';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { ROOMS } from './.dependency-cruiser.mjs';
import { FIELD_TYPES } from './src/fields/types.ts';

const SOURCE = ['src/**/*.{ts,tsx}', 'integrations/**/*.ts'];
const OTHER_ROOMS = ROOMS.filter((room) => room !== 'site');

const NO_ASTRO = {
  regex: '^(astro($|[/:])|@astrojs/|askwell($|/))|[.]astro$|^[.].*/integrations/',
  message: 'Only integrations/ and src/site/ import Astro, or the code that is built on it.',
};
const NO_DATABASE = {
  regex: '^(kysely|pg|node:sqlite)($|/)',
  message: 'Only src/store/ imports a database or its query builder.',
};
/** How a query is begun or run on a `Db`, which other rooms hold but only hand to the store. */
const QUERY_METHODS = [
  ...['selectFrom', 'selectNoFrom', 'insertInto', 'replaceInto', 'mergeInto', 'updateTable', 'deleteFrom'],
  ...['createTable', 'alterTable', 'dropTable', 'createIndex', 'dropIndex', 'introspection'],
  ...['transaction', 'startTransaction', 'executeQuery', 'getExecutor'],
];
const NO_LIBRARY = {
  regex: '^[^.]',
  allowTypeImports: true,
  message: 'This code reaches the browser: it imports no library or node: module, except as types.',
};
const NO_SERVER = {
  regex: '^[.].*/((markup|syntax|config|errors)/|(render|define)[.]ts$)',
  allowTypeImports: true,
  message: 'This code reaches the browser: it imports no renderer or server code, except as types.',
};
const ONLY_BY_NAME = {
  regex: `^[.].*/(integrations|lib|${OTHER_ROOMS.join('|')})/`,
  message: 'The example site imports `askwell` by name, as a user does.',
};
const NOTHING_IN_ENGINE = { regex: '^[^.]', message: 'src/engine/ imports nothing outside itself.' };

/** Forbids imports, static or dynamic. A file obeys only the last call that matches it. */
function forbidImports(files, ...patterns) {
  const dynamic = patterns.map(({ regex, message }) => ({
    selector: `ImportExpression[source.value=/${regex.replaceAll('/', '\\u002F')}/]`,
    message,
  }));
  return {
    files,
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-syntax': ['error', ...dynamic],
    },
  };
}

/** HTML, hast and JSON Schema have types of these names too, so they count only as a `field.type`. */
const COMMON_NAMES = ['text', 'number', 'boolean', 'email'];

/** Finds a field's type that is compared with a name, switched on, or looked for in a list of names. */
const noTypeNames = {
  create(context) {
    function check(subject, literals) {
      const path = context.sourceCode.getText(subject);
      if (!/(^|\.)type(s|Name)?$/.test(path)) return;
      for (const node of literals) {
        if (!Object.hasOwn(FIELD_TYPES, node?.value)) continue;
        if (COMMON_NAMES.includes(node.value) && !/field[?!]?\.type$/i.test(path)) continue;
        context.report({ node, message: 'Only src/fields/ tests a type’s name. Ask for one of its traits.' });
      }
    }
    return {
      BinaryExpression({ left, right }) {
        check(left, [right]);
        check(right, [left]);
      },
      SwitchCase: ({ parent, test }) => check(parent.discriminant, [test]),
      'CallExpression[callee.property.name=/^(includes|has)$/][arguments.length=1]'(call) {
        check(call.arguments[0], call.callee.object.elements ?? []);
        check(call.callee.object, call.arguments);
      },
    };
  },
};

export default defineConfig(
  globalIgnores(['lib', 'dist', 'data', '.astro', '.cache']),
  js.configs.recommended,
  typescript.configs.strict,
  {
    files: SOURCE,
    extends: [typescript.configs.strictTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      // `import { type A }` still loads the module, which would slip past the rules below.
      '@typescript-eslint/no-import-type-side-effects': 'error',
      // `async` with no `await` is how synchronous code meets an interface that returns promises.
      '@typescript-eslint/require-await': 'off',
      // A new field type, operator or status then finds each `switch` that must know it.
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
      'max-lines': ['error', 300],
    },
  },
  astro.configs.recommended,
  {
    rules: {
      '@typescript-eslint/no-non-null-assertion': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    // Every declaration of `TypeKeys<T>` must name `T`, even for a type that has no text.
    files: ['src/fields/*/index.ts'],
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', varsIgnorePattern: '^T$' }],
    },
  },
  { files: ['**/*.{js,mjs}'], languageOptions: { globals: globals.node } },
  { files: ['tests/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },

  {
    files: ['{src,integrations}/**/*.{ts,tsx,astro}'],
    ignores: ['src/store/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...QUERY_METHODS.map((property) => ({ property, message: 'All SQL is in src/store/.' })),
      ],
    },
  },
  {
    files: ['{src,integrations}/**/*.{ts,tsx,astro}'],
    ignores: ['src/fields/**'],
    plugins: { askwell: { rules: { 'no-type-names': noTypeNames } } },
    rules: { 'askwell/no-type-names': 'error' },
  },
  forbidImports(['src/**/*.{ts,tsx}'], NO_ASTRO, NO_DATABASE),
  forbidImports(['src/store/**/*.ts'], NO_ASTRO),
  forbidImports(['integrations/**/*.{ts,astro}'], NO_DATABASE),
  forbidImports(['src/site/**/*.{ts,astro}'], ONLY_BY_NAME, NO_DATABASE),
  forbidImports(
    ['src/fields/**/{answer,script}.ts', 'src/{island,tools}/**/*.ts'],
    NO_ASTRO,
    NO_DATABASE,
    NO_LIBRARY,
    NO_SERVER,
  ),
  forbidImports(['src/engine/**/*.ts'], NOTHING_IN_ENGINE),
);
