/** Dynamic panels and matrices. */
import { isRecord } from '../../engine/input.ts';
import { LIMITS } from '../../engine/limits.ts';
import { behaviour, type YamlMap } from '../imported.ts';
import { addRuleCheck } from './checks.ts';
import { Namespace } from './namespace.ts';
import { adopt, startField, takeKey } from './question.ts';
import { addEnabling, addRequired, addVisibility, CONDITION_LOST, showIf } from './rules.ts';
import type { SourceObject } from './source-object.ts';
import { mapText, setText } from './text.ts';
import { addValidators, setMessage } from './validators.ts';

type Noun = 'Panel' | 'Row';

/** Where another answer sets the number of entries, a check asks for that many. */
function addCount(field: YamlMap, noun: Noun, source: SourceObject, scope: Namespace): boolean {
  const property = `${noun.toLowerCase()}Count`;
  const bindings = source.get('bindings');
  const bound =
    isRecord(bindings) && typeof bindings[property] === 'string' ? `{${bindings[property]}}` : undefined;
  const count = source.string(`${property}Expression`) ?? bound;
  if (!count) return false;
  scope.survey.ledger.lose(
    field,
    behaviour('a person now adds the entries, and a check asks for the right number', count),
  );
  const text = `!((${count}) > 0) or {${scope.outer ? 'panel.' : ''}${source.valueName}.length} = (${count})`;
  const check = {
    field,
    scope,
    place: source.place,
    message: undefined,
    fallback: 'Give as many entries as you stated.',
  };
  addRuleCheck(check, { text, property });
  return true;
}

function addBounds(field: YamlMap, noun: Noun, source: SourceObject, scope: Namespace): void {
  const { ledger } = scope.survey;
  const isCounted = addCount(field, noun, source, scope);
  const atFirst = source.number(`${noun.toLowerCase()}Count`) ?? (noun === 'Row' ? 2 : 0);
  const [least = 0, most] = ['min', 'max'].map((end) => source.number(`${end}${noun}Count`));
  const start = Math.min(Math.max(atFirst, least), most || Infinity);
  const isFixed = (verb: string): boolean =>
    source.string(`allow${verb}${noun}`, `allow${verb}${noun}s`) === 'false' && !isCounted;
  field.min = (isFixed('Remove') ? start : least) || undefined;
  field.max = (isFixed('Add') ? start : most) || undefined;
  if (Number(field.max) > LIMITS.instances) {
    ledger.lose(field, behaviour(`a repeat now takes at most ${LIMITS.instances} entries`));
    field.max = undefined;
  }
  if (start > Number(field.min ?? Number(field.required === true)) && !isCounted)
    ledger.lose(field, behaviour('a repeat now starts with its fewest entries', `it started with ${start}`));
  if (Number(field.min) > 1)
    ledger.lose(field, behaviour('once one entry is filled in, a repeat now needs its `min` of them'));
}

/** Here a key means the nearest field that has it, so no field may take the key of an outer one that is named inside. */
function reserveOuterKeys({ json }: SourceObject, inner: Namespace): void {
  const inside = JSON.stringify([json.templateElements, json.questions, json.columns, json.detailElements]);
  const names = new Set(Array.from(inside.matchAll(/{([^{}"]+)}/g), ([, name]) => name!.trim()));
  const fields = [...names].flatMap((name) => inner.resolve(name).slice(0, 1)).map(({ field }) => field);
  for (const { key } of new Set(fields)) if (key) inner.keys.take(key as string);
}

export function readRepeat(
  noun: Noun,
  source: SourceObject,
  scope: Namespace,
  readFields: (inner: Namespace) => YamlMap[],
): YamlMap {
  const key = takeKey(source.valueName, scope);
  const field = startField(source, scope, 'repeat', key);
  const inner = new Namespace(scope.survey, scope);
  inner.repeat = field;
  inner.prefix = noun === 'Row' ? 'row' : 'panel';
  reserveOuterKeys(source, inner);
  if (scope.has(source.valueName))
    scope.survey.ledger.lose(
      field,
      behaviour('a repeat shared its entries with an earlier one, and now has its own'),
    );
  addVisibility(field, source, scope);
  addEnabling(field, source, scope);
  addRequired(field, source, scope);
  addBounds(field, noun, source, scope);
  const title = mapText(source.get('templateTitle'), (text) =>
    text.replace(/\s*#?{(visible)?panelIndex}/gi, ''),
  );
  setText(field, 'itemLabel', title, inner);
  setMessage(field, 'required', source.get('requiredErrorText'), scope);
  scope.declare(source.valueName, { field, inner, operand: () => ({ code: key, kind: 'other', field }) });
  addValidators(field, source, scope);
  const text = source.string('templateVisibleIf');
  if (!text) return adopt(field, readFields(inner), scope);
  const group: YamlMap = { type: 'group' };
  showIf({
    text,
    property: 'templateVisibleIf',
    subject: group,
    place: source.place,
    scope: inner,
    at: group,
    ifLost: CONDITION_LOST,
  });
  return adopt(field, [adopt(group, readFields(inner), scope)], scope);
}
