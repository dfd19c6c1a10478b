import { asksPerson } from '../engine/answer-type.ts';
import { assigns } from '../engine/drawn.ts';
import { everyField, type AgentAccess, type Definition } from '../engine/form.ts';
import { hasPlaces } from '../engine/vacancies.ts';
import { ANSWER_TYPES } from '../fields/types.ts';
import { from } from './island-entry.ts';

export interface ToolOptions {
  /** The site's default. */
  agents: AgentAccess;
  /** The absolute path of the site's own options for `registerFormTools`. */
  optionsModule?: string;
}

/** The script that a form loads where there is an agent. The default set gets one with nothing else in it. */
export function toolsEntry(
  definition: Definition,
  { agents, optionsModule }: ToolOptions,
): string | undefined {
  const access = definition.agents ?? agents;
  if (optionsModule) {
    return `${from('registerFormTools', 'tools/register')}
      import options from ${JSON.stringify(optionsModule)};
      export const offerTools = async ({ root, data }) =>
        registerFormTools(root, await (typeof options === 'function' ? options({ handle: data.form.handle }) : options));`;
  }
  if (access === 'off') return undefined;
  const tools =
    access === 'basic'
      ? `[describeForm, submitForm(${asksPerson(ANSWER_TYPES, definition) ? 'confirmAnswers' : ''})]`
      : `TOOL_SETS.${access}`;
  let offered = hasPlaces(definition) ? `${tools}.map(withPlaces)` : tools;
  if (assigns(definition)) offered += '.map(afterStart)';
  if (definition.editable ?? definition.resume) offered = `withComingBack(live, ${offered})`;
  if (everyField(definition.pages).some((field) => field.optionsFrom))
    offered = `withLists(live, ${offered})`;
  return `${from('claimTools', 'tools/claims')}
    ${access === 'basic' ? from('describeForm, submitForm', 'tools/basic') : from('TOOL_SETS', 'tools/sets')}
    ${from('confirmAnswers', 'tools/confirm')}
    ${from('withPlaces', 'tools/places')}
    ${from('afterStart', 'tools/start')}
    ${from('withLists', 'tools/lists')}
    ${from('withComingBack', 'tools/coming-back')}
    export const offerTools = (live) => claimTools({ live, tools: ${offered} });`;
}
