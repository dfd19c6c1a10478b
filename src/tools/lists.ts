/** What the tools add on a form with `optionsFrom`. Other forms' scripts leave it out. */
import type { Fault } from '../engine/faults.ts';
import { controlTexts, isRecord, type Input } from '../engine/input.ts';
import { own } from '../engine/submission.ts';
import type { Slot, Verdict } from '../engine/verdict.ts';
import { awaitsRows, filterOf } from '../fields/list/listed.ts';
import type { ListedOption, OptionsReply } from '../fields/list/option-list.ts';
import type { LiveForm } from '../island/live-form.ts';
import { argumentsSchema, FIELD, findTarget, namedValues, shortList } from './full/naming.ts';
import { plan, writeOf } from './full/plan.ts';
import { failure, OFFSET, READS, startOf, type FormTool, type ToolResult } from './tool.ts';
import { overlay } from './write.ts';

const MOST_SUGGESTIONS = 5;
const NO_REPLY = 'The list could not be searched. Call again shortly.';

type Suggestions = Map<string, Pick<Fault, 'suggestions' | 'notice'>>;

function brief({ value, label }: ListedOption): Pick<ListedOption, 'value' | 'label'> {
  return { value, label };
}

function laidOver(live: LiveForm, answers: Input): Verdict {
  const fields = live.data.form.pages.flatMap((page) => page.fields);
  return live.judge(overlay(live.engine.types, fields, live.verdict.input, answers, '', []));
}

/** What the form would hold after a call, with the page left as it is. */
function rehearse(live: LiveForm, name: string, args: Input): Verdict {
  if (name === 'set_field_value') return plan(live, [writeOf(args)], false);
  if (name === 'apply_prefill') return plan(live, namedValues(args.values).map(writeOf), true);
  return laidOver(live, name === 'submit_form' || name === 'finish_later' ? args : {});
}

function unknownTexts(slot: Slot): string[] {
  const { field, scope, type, shown } = slot;
  if (!field.optionsFrom || !shown) return [];
  // A search for no text says whether there is anything to choose.
  if (awaitsRows(slot)) return [''];
  const texts = controlTexts(own(scope.input, field.key), scope.localised.numbers).map((text) => text.trim());
  return texts.filter((text) => text && type!.labelOf!(text, field, slot) === undefined);
}

/**
 * Looks up every answer that the page cannot judge yet. Each reply may change what a later list is narrowed by, so it
 * goes in rounds. Gives the options near each wrong answer, or nothing if the server did not reply.
 */
async function lookUpAll(live: LiveForm, judge: () => Verdict): Promise<Suggestions | undefined> {
  // A list may be narrowed by the condition that the start assigns.
  await live.start?.ready();
  const asked = new Set<string>();
  const suggestions: Suggestions = new Map();
  for (;;) {
    const round = [...judge().slots.values()].flatMap((slot) =>
      unknownTexts(slot).flatMap((text) => {
        const question = JSON.stringify([slot.path, text, filterOf(slot.field, slot.scope)]);
        if (asked.has(question)) return [];
        asked.add(question);
        const lookUp = (query: string): Promise<Partial<OptionsReply>> =>
          live.lookUp!(slot, query, `&limit=${MOST_SUGGESTIONS}`);
        return lookUp(text).then(async ({ options, exact, total, notice }) => {
          if (exact) return options;
          // Where nothing is near, the first that are offered show what would be taken.
          const offered = total === 0 && text ? (await lookUp('')).options : options;
          suggestions.set(slot.path, {
            suggestions: offered?.map(brief),
            notice: total === 0 ? notice : undefined,
          });
          return options;
        });
      }),
    );
    if (round.length === 0) return suggestions;
    if ((await Promise.all(round)).includes(undefined)) return undefined;
  }
}

function withAdvice(result: ToolResult, verdict: Verdict, suggestions?: Suggestions): ToolResult {
  if (result.success || !result.errors) return result;
  const errors = result.errors.map((fault) => {
    if (!verdict.slots.get(fault.field)?.field.optionsFrom) return fault;
    const near = fault.code === 'option' && !fault.suggestions ? suggestions?.get(fault.field) : undefined;
    // Its own `options` are not all that there is to choose from.
    return { ...fault, options: undefined, ...near, search_with: searchOptions.name };
  });
  return { ...result, errors };
}

function lookingUp(tool: FormTool): FormTool {
  if (tool.name === 'describe_form')
    return { ...tool, description: `${tool.description} For one with \`optionsFrom\`, use search_options.` };
  return {
    ...tool,
    async run(live, args, call) {
      const judge = (): Verdict => rehearse(live, tool.name, args);
      const suggestions = await lookUpAll(live, judge);
      // A submit is judged by the server in any case. These two would report a value as taken.
      if (!suggestions && ['set_field_value', 'apply_prefill'].includes(tool.name)) return failure(NO_REPLY);
      const result = await tool.run(live, args, call);
      return withAdvice(result, live.verdict, suggestions);
    },
  };
}

/** A repeat that starts empty gets one instance, so that its questions can be named. */
function withInstances(live: LiveForm, verdict: Verdict): Verdict {
  const empty = [...verdict.slots.values()].filter(
    ({ instances, fault }) => instances?.length === 0 && fault?.code !== 'max',
  );
  for (const { field, scope } of empty) scope.input[field.key] = [{}];
  return empty.length > 0 ? withInstances(live, live.judge(verdict.input)) : verdict;
}

const searchOptions: FormTool = {
  name: 'search_options',
  description:
    'Searches the options of a question that has `optionsFrom`, a list too long to describe. Gives values and labels, ' +
    'the best first, among those that the earlier answers allow. Answer with a value, or with a label that only one has.',
  annotations: READS,
  inputSchema: argumentsSchema(
    { field: FIELD },
    {
      query: {
        type: 'string',
        description: 'Part of a label, or the start of a value. Leave it out for all.',
      },
      answers: {
        type: 'object',
        description: 'Earlier answers that narrow the list, by key, in place of what the page holds.',
      },
      ...OFFSET,
    },
  ),
  async run(live, { field, query, answers, offset }) {
    const given = isRecord(answers) ? answers : {};
    const judge = (): Verdict =>
      withInstances(live, live.judge(structuredClone(laidOver(live, given).input)));
    if (!(await lookUpAll(live, judge))) return failure(NO_REPLY);
    const verdict = judge();
    const { slot } = findTarget(verdict, field);
    if (!slot.field.optionsFrom) {
      const paths = [...verdict.slots.values()].flatMap((each) => (each.field.optionsFrom ? each.path : []));
      return failure(`“${slot.path}” has no list to search. These have: ${shortList(paths)}.`);
    }
    const text = controlTexts(query, live.data.numbers).join(' ').trim();
    const reply = await live.lookUp!(slot, text, `&offset=${startOf(offset)}`);
    if (!reply.options) return failure(reply.error ?? NO_REPLY);
    const filter = filterOf(slot.field, slot.scope);
    return {
      success: true,
      field: slot.path,
      options: reply.options.map(brief),
      total: reply.total,
      next_offset: reply.nextOffset,
      approximate: reply.approximate,
      narrowed_by: filter.length > 0 ? Object.fromEntries(filter) : undefined,
      notice: reply.total === 0 ? reply.notice : undefined,
    };
  },
};

/** The tools for a form with a list, given those of its set. */
export function withLists(live: LiveForm, tools: FormTool[]): FormTool[] {
  return live.lookUp && tools.length > 0 ? [...tools.map(lookingUp), searchOptions] : tools;
}
