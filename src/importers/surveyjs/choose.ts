/** `iif`. Its two results may be of different kinds in SurveyJS, and must be of one here. */
import { literal, Untranslatable } from '../expressions.ts';
import { asNumber, asText, isMoment, isNumeric, operandOf } from './conversions.ts';
import { codeOf, definite, isMissing, MISSING, not } from './operands.ts';
import type { Operand, PossibleAnswer, Translated } from './operands.ts';

const YES_OR_NO: PossibleAnswer[] = [true, false].map((value) => ({ value, code: String(value) }));

/** What the answers of a branch are here: numbers, truth values or texts. */
function storedAs({ kind, choices }: Operand): string {
  if (kind !== 'choice') return kind;
  const code = choices![0]?.code ?? "''";
  if (code.startsWith("'")) return 'text';
  return code === 'true' || code === 'false' ? 'test' : 'number';
}

function asSpelt(branch: Operand, given: Translated): Operand {
  if (storedAs(branch) === 'text') return branch;
  const code = 'constant' in given ? asText(given) : `concat(${asText(branch)})`;
  const known =
    'constant' in given
      ? [{ value: given.constant }]
      : (branch.choices ?? (branch.kind === 'test' ? YES_OR_NO : undefined));
  const choices = known?.map(({ value }) => ({ value, code: literal(String(value)) }));
  return { code, kind: choices ? 'choice' : 'text', choices, isCertain: branch.isCertain };
}

function alike(given: Translated[]): Operand[] {
  const branches = given.map(operandOf);
  if (branches.some(({ kind }) => kind === 'list' || kind === 'other'))
    throw new Untranslatable('`iif` can give only a single value');
  const kinds = new Set(branches.map(storedAs));
  if (kinds.size === 1) {
    return branches.map((branch) =>
      branch.kind === 'test'
        ? { code: definite(branch), kind: 'test', choices: YES_OR_NO, isCertain: true }
        : branch,
    );
  }
  if (!kinds.has('test') && branches.every(isNumeric)) return branches.map(asNumber);
  const moment = branches.find(isMoment);
  const isDateText = (each: Translated): boolean =>
    'constant' in each && /^\d{4}-\d\d-\d\d$/.test(String(each.constant));
  if (moment?.kind === 'date' && given.some(isDateText))
    return branches.map(({ code, isCertain }) => ({ code, kind: 'date', isCertain }));
  return branches.map((branch, index) => asSpelt(branch, given[index]!));
}

export function choose(condition: Translated, then: Translated, otherwise: Translated): Translated {
  if ('constant' in condition) return condition.constant ? then : otherwise;
  if (isMissing(then)) return isMissing(otherwise) ? MISSING : choose(not(condition), otherwise, then);
  const branches = alike(isMissing(otherwise) ? [then] : [then, otherwise]);
  const code = `if(${[condition, ...branches].map(codeOf).join(', ')})`;
  const isCertain = branches.length === 2 && branches.every((branch) => branch.isCertain);
  const [{ kind, normalise }] = branches as [Operand];
  if (isCertain && branches.every((branch) => branch.kind === 'test'))
    return { code, kind: 'test', isCertain };
  if (branches.every(({ choices }) => choices)) {
    const choices = new Map(branches.flatMap((branch) => branch.choices!).map((each) => [each.code, each]));
    return { code, kind: 'choice', choices: [...choices.values()], isCertain, normalise };
  }
  const isUntyped = branches.some((branch) => branch.isUntyped);
  return {
    code,
    kind: kind === 'choice' ? (storedAs(branches[0]!) as Operand['kind']) : kind,
    isCertain,
    isUntyped,
  };
}
