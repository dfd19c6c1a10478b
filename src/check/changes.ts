/** Edits that would break or split the answers that an earlier version collected. */
import type { Diagnostic } from '../syntax/diagnostic.ts';
import type { ReadResult } from '../definition/read.ts';
import { code } from '../syntax/phrases.ts';
import { flatten, type Definition, type Field, type Option, type Text } from '../engine/form.ts';
import { ANSWER_TYPES, shapeOf } from '../fields/types.ts';

type Question = Field<Text>;
type Finding = [
  severity: Diagnostic['severity'],
  at: object,
  key: string | undefined,
  message: string,
  fix: string,
];

function isFreeText(field: Question): boolean {
  const shape = shapeOf(field);
  return shape?.kind === 'text' && !shape.among;
}

/** By the name of their column, such as `guests.age`. The text of an `other` follows its option. */
function questionsOf(fields: Question[], prefix = ''): [string, Question][] {
  return flatten(fields)
    .filter((field) => ANSWER_TYPES[field.type] && !field.otherOf)
    .flatMap((field) => [
      [prefix + field.key, field] as [string, Question],
      ...questionsOf(field.fields ?? [], `${prefix}${field.key}.`),
    ]);
}

function firstWords(text: Text | undefined): unknown {
  return typeof text === 'object'
    ? Object.values('translations' in text ? text.translations : text)[0]
    : text;
}

function optionChanges(
  name: string,
  now: Question,
  key: 'options' | 'rows' | 'columns',
  before: Option<Text>[] = [],
): Finding[] {
  const options = now[key] ?? [];
  const added = options.filter(({ value }) => !before.some((old) => old.value === value));
  const noun = key.slice(0, -1);
  return before.flatMap((old, index): Finding[] => {
    if (options.some(({ value }) => value === old.value)) return [];
    const heir = added.find(
      (each) =>
        firstWords(each.label ?? each.value) === firstWords(old.label ?? old.value) ||
        each === options[index],
    );
    if (!heir) {
      return [
        [
          'error',
          now,
          key,
          `the ${noun} ${code(old.value)} of ${code(name)} was removed, but earlier answers hold it`,
          'keep it, or accept that old and new answers had different choices',
        ],
      ];
    }
    const message = `the ${noun} ${code(old.value)} of ${code(name)} became ${code(heir.value)}, which splits its answers in two`;
    return [
      [
        'error',
        now,
        key,
        message,
        `keep the value, and change only the label: ${code(`{ value: ${old.value}, label: … }`)}`,
      ],
    ];
  });
}

function fieldChanges(name: string, before: Question, now: Question): Finding[] {
  const [oldScale, scale] = [before, now].map((field) => shapeOf(field)?.range?.join('–'));
  const areScales = oldScale && scale;
  const [was, is] = [before, now].map((field) => field.custom ?? field.type) as [string, string];
  if (before.type !== now.type && !(isFreeText(before) && isFreeText(now)) && !areScales) {
    return [
      [
        'error',
        now,
        'type',
        `the type of ${code(name)} changed from ${code(was)} to ${code(is)}, so earlier answers no longer fit it`,
        'give the new question a new key',
      ],
    ];
  }
  if (areScales && oldScale !== scale) {
    const message = `the scale of ${code(name)} changed from ${oldScale} to ${scale}, so the same number means something else`;
    return [['error', now, 'max', message, 'give the new question a new key']];
  }
  if (before.value && before.value.source !== now.value?.source) {
    return [
      [
        'warning',
        now,
        'value',
        `${code(name)} is calculated in another way, and earlier values are not recalculated`,
        'give it a new key if they cannot be compared',
      ],
    ];
  }
  return (['options', 'rows', 'columns'] as const).flatMap((key) =>
    optionChanges(name, now, key, before[key]),
  );
}

function findChanges(earlier: Definition, definition: Definition): Finding[] {
  const [before, now] = [earlier, definition].map((form) =>
    questionsOf(form.pages.flatMap((page) => page.fields)),
  ) as [[string, Question][], [string, Question][]];
  const [known, current] = [new Map(before), new Map(now)];
  const added = now.filter(([name]) => !known.has(name));
  return before.flatMap(([name, old], index): Finding[] => {
    const field = current.get(name);
    if (field) return fieldChanges(name, old, field);
    // The members of a repeat that is gone go with it.
    if (name.includes('.') && !current.has(name.slice(0, name.lastIndexOf('.')))) return [];
    const alike = added.filter(([, each]) => each.type === old.type);
    const heir =
      alike.find(([, each]) => each.key === old.key || firstWords(each.label) === firstWords(old.label)) ??
      alike.find((entry) => entry === now[index]);
    if (heir) {
      return [
        [
          'error',
          heir[1],
          'key',
          `${code(name)} seems to have been renamed to ${code(heir[0])}, which splits its answers into two columns`,
          'keep the old key, unless it is another question',
        ],
      ];
    }
    return [
      [
        'warning',
        definition,
        undefined,
        `the question ${code(name)} was removed`,
        'its earlier answers stay in the exports, so do not reuse the key for something else',
      ],
    ];
  });
}

function workspaceChange({ workspace: was }: Definition, now: Definition): Finding {
  const command = `askwell move ${now.handle} --to ${now.workspace}`;
  return [
    'warning',
    now,
    'workspace',
    `the workspace changed from ${code(was)} to ${code(now.workspace)}, but the form's submissions, destinations, keys and invitations stay with ${code(was)}`,
    `if it is the same form, run ${code(command)} after the deploy`,
  ];
}

function handleReuse({ workspace: was }: Definition, now: Definition): Finding {
  const reuse = `the handle ${code(now.handle)} belonged to a form of the workspace ${code(was)} that was removed`;
  const holdings = 'its submissions, destinations, keys and invitations';
  if (was === now.workspace) {
    const message = `${reuse}, and this one takes over ${holdings}`;
    return ['warning', now, undefined, message, 'if it is another form, give its file another name'];
  }
  const fix = `if it is the same form, run ${code(`askwell move ${now.handle} --to ${now.workspace}`)} after the deploy`;
  return ['warning', now, 'workspace', `${reuse}, and ${holdings} stay there`, fix];
}

function findAll(earlier: Definition, definition: Definition): Finding[] {
  const edits = findChanges(earlier, definition);
  if (earlier.workspace === definition.workspace) return edits;
  // The earlier answers meet these edits only if someone moves them.
  return [workspaceChange(earlier, definition), ...edits.map(([, ...rest]): Finding => ['warning', ...rest])];
}

function report(
  { definition, locate }: ReadResult,
  find: (definition: Definition) => Finding[],
): Diagnostic[] {
  if (!definition || !locate) return [];
  return find(definition).map(([severity, at, key, message, fix]) => ({
    severity,
    ...locate(at, key),
    message,
    fix,
  }));
}

export function changesSince(earlier: Definition, reading: ReadResult): Diagnostic[] {
  return report(reading, (definition) => findAll(earlier, definition));
}

/** For a new file with the handle of one that was removed before the ref. */
export function reuseOf(removed: Definition, reading: ReadResult): Diagnostic[] {
  return report(reading, (definition) => [handleReuse(removed, definition)]);
}
