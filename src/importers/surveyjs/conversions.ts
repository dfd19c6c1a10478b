/** SurveyJS decides what a value is when the form runs. Here each use must say what it takes it for. */
import { Untranslatable } from '../expressions.ts';
import { behaviour } from '../imported.ts';
import { isEmpty } from './compare-constants.ts';
import { codeOf, definite, seen, type Operand, type Translated, type Warn } from './operands.ts';

const ISO_DATE = /^\d{4}-\d\d-\d\d$/;
const ISO_MOMENT = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/;

export function numberOperand(code: string, isCertain = false): Operand {
  return { code, kind: 'number', isCertain };
}

export function isMoment(value: Translated): boolean {
  return 'code' in value && ['date', 'datetime', 'time'].includes(value.kind);
}

/** Whether each of its answers is a number or a truth value in SurveyJS. */
export function isNumeric(value: Translated): boolean {
  if ('constant' in value) return ['number', 'boolean'].includes(typeof value.constant);
  if (value.choices) return value.choices.every((choice) => typeof seen(choice) !== 'string');
  return value.kind === 'number' || value.kind === 'test';
}

export function operandOf(value: Translated): Operand {
  if ('code' in value) return value;
  const code = codeOf(value);
  if (typeof value.constant === 'number') return numberOperand(code, true);
  if (typeof value.constant === 'boolean') return { code, kind: 'test', isCertain: true };
  return { code, kind: 'choice', choices: [{ value: value.constant, code }], isCertain: true };
}

/** Unanswered where it spells no number. */
export function asNumber(value: Translated): Operand {
  if ('constant' in value) {
    const number = isEmpty(value.constant) || Array.isArray(value.constant) ? NaN : Number(value.constant);
    if (!isFinite(number)) throw new Untranslatable(`${JSON.stringify(value.constant)} is not a number`);
    return operandOf({ constant: number });
  }
  const { code, kind, choices = [] } = value;
  if (kind === 'number') return value;
  if (kind === 'test') return numberOperand(`if(${code}, 1, 0)`, true);
  if (kind !== 'choice' && kind !== 'text') throw new Untranslatable(`\`${code}\` is not a number`);
  const isSpelt = (pattern: RegExp): boolean =>
    kind === 'choice' && choices.every((each) => pattern.test(each.code));
  if (isSpelt(/^'(true|false)'$/)) return numberOperand(`if(answered(${code}), if(${code} == 'true', 1, 0))`);
  if (isSpelt(/^'?-?\d+(\.\d+)?'?$/)) return numberOperand(code, value.isCertain);
  return numberOperand(`number(${code})`);
}

/** For arithmetic, where SurveyJS would make NaN or a text of what spells no number. */
export function asQuantity(value: Translated, warn: Warn): Operand {
  const number = asNumber(value);
  if (!isNumeric(value) && 'code' in value)
    warn(behaviour('in a calculation, an answer that is not a number now counts as none'));
  return number;
}

/** A missing number counts as 0 in SurveyJS, as it does in `sum`. */
export function orZero({ code, isCertain }: Operand): string {
  return isCertain ? code : `sum(${code})`;
}

/** The code for what a text function takes. */
export function asText(value: Translated): string {
  if ('constant' in value) return codeOf({ constant: isEmpty(value.constant) ? '' : String(value.constant) });
  const { code, kind, choices } = value;
  if (kind === 'test') return `if(${code}, 'true', 'false')`;
  if (kind === 'list') return `join(${code}, ', ')`;
  if (kind === 'other') throw new Untranslatable(`\`${code}\` is not a text`);
  return choices?.[0]?.code === 'true' ? `if(answered(${code}), if(${code}, 'true', 'false'))` : code;
}

/** A date, or a date with its time. */
export function asDate(value: Translated, warn: Warn): Operand {
  if ('constant' in value) {
    const text = String(value.constant);
    if (ISO_DATE.test(text)) return { code: `date('${text}')`, kind: 'date', isCertain: true };
    if (!ISO_MOMENT.test(text)) throw new Untranslatable(`${text} is not a date such as 2027-03-01`);
    warn(behaviour('a fixed date has lost its time of day'));
    return asDate({ constant: text.slice(0, 10) }, warn);
  }
  const { code, kind } = value;
  if (kind === 'date' || kind === 'datetime') return value;
  if (kind !== 'text' && kind !== 'choice') throw new Untranslatable(`\`${code}\` is not a date`);
  warn(behaviour('a text that is used as a date must now be written as 2027-03-01'));
  return { code: `date(${code})`, kind: 'date' };
}

/** What a calculated field can hold. */
export function asResult(value: Translated): Operand {
  const result = operandOf(value);
  if (result.strictly) throw new Untranslatable('`and` and `or` give only true or false here');
  if (result.kind === 'other') throw new Untranslatable('it gives several values');
  return result.kind === 'test' ? { code: definite(result), kind: 'test', isCertain: true } : result;
}
