import type { Question, Survey } from '../support/surveys.ts';

function element({ key, type, label, required, options, min, max, when }: Question): object {
  const kind = {
    text: { type: 'text' },
    email: { type: 'text', inputType: 'email' },
    number: { type: 'text', inputType: 'number', min, max },
    textarea: { type: 'comment' },
    select: { type: 'radiogroup', choices: options },
    multiselect: { type: 'checkbox', choices: options },
    scale: { type: 'rating', rateMin: min, rateMax: max },
  }[type];
  const visibleIf = when?.replace(/(\w+) ==/, '{$1} =');
  return { name: key, title: label, ...kind, isRequired: required, visibleIf };
}

export function surveyJsModel({ name, fields }: Survey): object {
  return { title: name, elements: fields.map(element) };
}

export const SURVEY_JS_STYLES = 'survey-core/survey-core.fontless.min.css';

/** As in SurveyJS's guide for plain JavaScript, and lighter in two ways: no web fonts, and lazy rendering. */
export function surveyJsScript(survey: Survey): string {
  return `import { Model } from 'survey-core';
    import { renderSurvey } from 'survey-js-ui';
    const survey = new Model(${JSON.stringify(surveyJsModel(survey))});
    survey.lazyRenderEnabled = true;
    survey.onComplete.add(({ data }) => fetch('/submit', { method: 'POST', body: JSON.stringify(data) }));
    renderSurvey(survey, document.getElementById('survey'));`;
}
