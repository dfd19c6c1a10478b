import { listOf } from '../../engine/input.ts';
import { own } from '../../engine/submission.ts';
import type { Engine } from '../../engine/verdict.ts';
import { CssLogic } from '../../render/css-logic.ts';

/**
 * The engine for a plain post from one page. With no script, an option stays ticked when it is hidden,
 * and the person cannot untick it, so it is dropped. One that they could still see is left to be a fault.
 */
export function pageEngine(postedPage: number, engine: Engine): Engine {
  const logic = new CssLogic(postedPage);
  return {
    ...engine,
    dropStale({ field, scope, page, hiddenOptions }) {
      const sent = new Set(listOf(own(scope.input, field.key)));
      for (const option of field.options!) {
        const isStale = sent.has(option.value) && hiddenOptions!.includes(option.value);
        if (isStale && (page !== postedPage || logic.of(option, scope) !== undefined))
          sent.delete(option.value);
      }
      scope.input[field.key] = sent.size > 1 ? [...sent] : [...sent][0];
    },
  };
}
