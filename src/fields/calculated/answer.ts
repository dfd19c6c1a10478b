import { evaluate, type ComposedType } from '../../engine/verdict.ts';

/** Whatever a sender gives for it is passed over. */
export const calculated: ComposedType<'calculated'> = {
  schema: () => ({}),
  read: () => undefined,
  compose(_raw, { field, scope }) {
    const value = evaluate(field.value.tree, scope);
    scope.engine.meter?.wrote(value);
    return value === '' ? undefined : value;
  },
};
