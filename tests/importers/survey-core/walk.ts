/** Fills in a survey in `survey-core`, page by page as a person would, and notes what it does. */
import { Model, type PageModel, type Question } from 'survey-core';
import type { Input } from '../../../src/engine/input.ts';
import type { YamlMap } from '../../../src/importers/imported.ts';
import { asInput, offered, randomAnswer, valuesOf, type Pick } from './answers.ts';
import { PLACE, type Pairing } from './pairing.ts';

/** One question at one place: in a repeat, there is one for each entry. */
export interface Asked {
  question: Question;
  field: YamlMap;
  /** Its slot here, such as `guests[1].name`. */
  path: string;
  /** The answers of its level. */
  input: Input;
  isShown: boolean;
}

export interface Observed extends Asked {
  isRefused?: boolean;
  choices?: string[];
}

export interface Walker {
  pairing: Pairing;
  constants: Map<string, string[]>;
  pick: Pick;
  /** Is told of an answer that SurveyJS refuses by itself, while `input` holds it. */
  onRefused: (asked: Asked) => void;
}

/** Later answers can show an earlier question, but not for ever. */
const MOST_PASSES = 4;

function isOpen(question: Question): boolean {
  for (let part: YamlMap | undefined = question as YamlMap; part; part = part.parent as YamlMap | undefined)
    if (part.enableIf && part.readOnly) return false;
  return question.isVisible && question.isParentVisible;
}

class PageWalk {
  readonly #walker: Walker;
  readonly #tried = new Set<Question>();
  readonly #answered = new Set<Question>();
  #hasChanged = false;

  constructor(walker: Walker) {
    this.#walker = walker;
  }

  /** `act` hears of each question in turn, so that what it answers can show the next. */
  visit(
    question: Question,
    marked: YamlMap,
    around: Omit<Asked, 'question' | 'field'>,
    act: (asked: Asked) => void,
    row = 0,
  ): void {
    const { fieldsAt } = this.#walker.pairing;
    const place = (marked as Question).getPropertyValue(PLACE) as string;
    const field = fieldsAt.get(place)?.[row];
    if (!field || (!field.key && !field.fields)) return;
    const isShown = around.isShown && isOpen(question);
    const here = { ...around, isShown };
    const asked = { ...here, question, field, path: around.path + String(field.key) };
    const cellsOf = (entry: YamlMap): Question[] => (entry.cells ?? []) as Question[];
    if (field.type === 'repeat') {
      act(asked);
      const inputs = (around.input[field.key as string] ??= []) as Input[];
      const entries = (isShown ? (question.panels ?? question.visibleRows) : []) as Question[];
      entries.forEach((entry, index) => {
        const inner = {
          path: `${asked.path}[${index}].`,
          input: (inputs[index] ??= {}),
          isShown: entry.isVisible !== false,
        };
        for (const cell of cellsOf(entry)) this.visit(cell.question, cell.column, inner, act);
        for (const each of question.panels ? (entry.questions as Question[]) : [])
          this.visit(each, each, inner, act);
      });
    } else if (question.getType() === 'matrixdropdown') {
      for (const entry of question.visibleRows as Question[]) {
        for (const cell of cellsOf(entry))
          this.visit(cell.question, cell.column, here, act, question.rows.indexOf(entry.item));
      }
    } else if (question.getType() === 'multipletext') {
      (question.items as Question[]).forEach(({ editor }, index) =>
        this.visit(editor, { getPropertyValue: () => `${place}.items[${index}]` }, here, act),
      );
    } else if (question.getType() === 'matrix' && field.fields) {
      this.#visitRows(question, field.fields as YamlMap[], here, act);
    } else if (field.key) act(asked);
  }

  /** A matrix that became a question for each row. SurveyJS has no object for one, so each gets a stand-in. */
  #visitRows(
    matrix: Question,
    fields: YamlMap[],
    around: Omit<Asked, 'question' | 'field'>,
    act: (asked: Asked) => void,
  ): void {
    valuesOf(matrix.rows).forEach((name, index) => {
      const row = (matrix.visibleRows as Question[]).find((each) => each.name === name);
      const field = fields[index]!;
      const cell = (matrix.value as YamlMap | undefined)?.[String(name)];
      if (around.isShown && row && cell === undefined && !matrix[`tried ${index}`]) {
        const value = this.#walker.pick([undefined, ...valuesOf(matrix.visibleColumns)]);
        matrix[`tried ${index}`] = true;
        if (value !== undefined) row.value = field.type === 'multiselect' ? [value] : value;
      }
      const question = { isRowOfMatrix: true, value: row?.value as unknown } as unknown as Question;
      act({
        ...around,
        question,
        field,
        path: around.path + String(field.key),
        isShown: around.isShown && !!row,
      });
    });
  }

  #setEntries({ question, field }: Asked): void {
    const { pick } = this.#walker;
    const most = Number(field.max ?? Infinity);
    const wanted = Math.min(
      Math.max(pick([0, 1, 1, 2, 3]), Number(field.min ?? 0), Number(field.required === true)),
      most,
    );
    if (question.panels) question.panelCount = wanted;
    else question.rowCount = wanted;
  }

  #answer(asked: Asked): void {
    const { question, field, input } = asked;
    const { pick, constants, onRefused } = this.#walker;
    if (!question.isEmpty() && pick([true, false])) return;
    if (question.isEmpty() && pick([true, false, false, false, false, false])) return;
    const before: unknown = JSON.parse(JSON.stringify(question.value ?? null));
    const value = randomAnswer(
      question,
      field,
      constants.get(question.getValueName().toLowerCase()) ?? [],
      pick,
    );
    if (value === undefined) return;
    question.value = value;
    if (question.isOtherSelected)
      question.otherValue = input[`${field.key as string}_other`] = 'Something else';
    this.#answered.add(question);
    // SurveyJS would not let a person go on, so the answer is compared now and then taken back.
    const rules = question.validators;
    const isRefused =
      !question.isEmpty() &&
      !isValid(
        question,
        rules.filter((rule) => rule.getType() !== 'expressionvalidator'),
      );
    if (!isRefused) return;
    input[field.key as string] = asInput(value, field);
    onRefused(asked);
    question.value = before;
    // Clearing a matrix does not run the rules that name its rows.
    (question.survey as Model).runExpressions();
  }

  readonly fill = (asked: Asked): void => {
    const { question, field, input, isShown } = asked;
    if (field.type === 'calculated' || field.type === 'hidden') return;
    if (isShown && !question.isRowOfMatrix && !question.isReadOnly && !this.#tried.has(question)) {
      this.#tried.add(question);
      this.#hasChanged = true;
      if (field.type === 'repeat') this.#setEntries(asked);
      else this.#answer(asked);
    }
    // The report says that an answer stops counting once it is hidden.
    if (!isShown && this.#answered.delete(question)) {
      question.value = question.defaultValue as unknown;
      this.#hasChanged = true;
    }
    if (field.type !== 'repeat')
      input[field.key as string] = isShown ? asInput(question.value, field) : undefined;
    if (isShown && question.isOtherSelected && !question.otherValue) question.otherValue = 'Something else';
    if (field.other) input[`${field.key as string}_other`] = question.otherValue as unknown;
  };

  walk(page: PageModel, input: Input, isShown: boolean): Observed[] {
    const each = (act: (asked: Asked) => void): void => {
      for (const question of page.questions)
        this.visit(question, question, { path: '', input, isShown }, act);
    };
    for (let pass = 0; pass < MOST_PASSES && (pass === 0 || this.#hasChanged); pass++) {
      this.#hasChanged = false;
      each(this.fill);
    }
    const observed: Observed[] = [];
    each((asked) => {
      const { question, field } = asked;
      const isJudged = asked.isShown && !question.isRowOfMatrix && field.type !== 'repeat';
      const choices =
        isJudged && question.visibleChoices && field.options
          ? valuesOf(offered(question)).map(String)
          : undefined;
      const isAtMost = Array.isArray(question.value) && question.value.length === question.maxSelectedChoices;
      observed.push({
        ...asked,
        isRefused: isJudged ? !question.validate(false) : undefined,
        choices: isAtMost ? undefined : choices,
      });
    });
    return observed;
  }
}

function isValid(question: Question, validators: Question['validators']): boolean {
  const { getValidators } = question;
  question.getValidators = () => validators;
  const result = question.validate(false);
  question.getValidators = getValidators;
  return result;
}

export function walk(
  walker: Walker,
  input: Input,
  variables: YamlMap,
): { model: Model; observed: Observed[] } {
  const json = {
    ...structuredClone(walker.pairing.json),
    questionsOnPageMode: undefined,
    isSinglePage: undefined,
    firstPageIsStarted: undefined,
    firstPageIsStartPage: undefined,
  };
  const model = new Model(json);
  Object.assign(model, {
    validationEnabled: false,
    autoAdvanceEnabled: false,
    showPreviewBeforeComplete: false,
  });
  for (const [name, value] of Object.entries(variables)) model.setVariable(name, value);
  let isOver = false;
  model.onCompleting.add((_model, options) => {
    options.allow = false;
    isOver = true;
  });
  const observed = [...model.pages].flatMap((page) => {
    const isReached = !isOver && model.currentPage === page && page.isVisible;
    const seen = new PageWalk(walker).walk(page, input, isReached);
    if (isReached && model.currentPage === page && !model.isLastPage) model.nextPage();
    else if (isReached && model.currentPage === page) isOver = true;
    return seen;
  });
  return { model, observed };
}
