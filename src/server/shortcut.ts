import { compileFunction } from 'node:vm';
import { isBlank } from '../engine/input.ts';
import { applies, evaluate, type Engine, type Plan, type Shortcut } from '../engine/verdict.ts';
import { SERVER_ENGINE, validatorOf } from './engine.ts';

/**
 * Code that serves every field must look each key and each type's function up by name, which is most of its
 * cost. So a plain field gets code of its own, as ajv gives a schema. The author's only text in it is the quoted key.
 */
function compile({ field, key, type, schema, when, required, locked, options, fixed }: Plan): Shortcut {
  const isPlain = type && !type.compose && !locked && !options && fixed === undefined;
  if (!isPlain || key in Object.prototype) return () => false;
  const name = JSON.stringify(key);
  const tests = [
    ...(schema!.type ? ['(validate ??= validatorOf(schema, type.format))(value)'] : []),
    ...(type.check ? ['!type.check(value, field, slot)'] : []),
  ];
  const source = `let validate;
    return (scope, page, visible, parent) => {
      const shown = visible${when ? ' && applies(field, scope)' : ''};
      const required = ${typeof required === 'object' ? '!!evaluate(field.required.tree, scope)' : String(!!required)};
      const path = scope.prefix ? scope.prefix + ${name} : ${name};
      const slot = { field, path, page, scope, parent, shown, required, hiddenOptions: undefined, value: undefined };
      if (shown) {
        const raw = scope.input[${name}];
        const value = isBlank(raw) ? undefined : type.read(raw, field, scope.edition);
        if (value == null ? required : !(${tests.join(' && ') || 'true'})) return false;
        if (value != null) slot.value = scope.answers[${name}] = value;
      }
      scope.slots.set(path, slot);
      return true;
    };`;
  const given = { field, type, schema, applies, evaluate, isBlank, validatorOf };
  const make = compileFunction(source, Object.keys(given)) as (...values: unknown[]) => Shortcut;
  return make(...Object.values(given));
}

/** Gives the verdicts of `SERVER_ENGINE`, sooner for a form that is judged many times. */
export const COMPILING_ENGINE: Engine = {
  ...SERVER_ENGINE,
  shortcutOf: (plan) => (plan.shortcut ??= compile(plan)),
  // Each request copies this object to set its meter, which is slower if the copy gains a key.
  meter: undefined,
};
