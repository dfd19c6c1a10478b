import type { Question, Survey } from '../support/surveys.ts';

function composerCall({ key, type, label, required, options, min, max, when }: Question): string {
  const [method, settings] = {
    text: ['textInput'],
    email: ['emailInput'],
    number: ['numberInput', { min, max }],
    textarea: ['textInput', { multiline: true }],
    select: ['choiceInput', { choices: options }],
    multiselect: ['choiceInput', { choices: options, multiple: true }],
    scale: ['opinionScale', { startAt: min, outOf: max }],
  }[type] as [string, object?];
  const displayCondition = when && { dependencies: when.split(' ', 1), condition: when };
  const params = { question: label, required, ...settings, displayCondition };
  return `composer.${method}('${key}', ${JSON.stringify(params)});`;
}

export const FORMS_MD_STYLES = 'formsmd/dist/css/formsmd.min.css';

/** As in the README of forms.md, with every question on one slide. */
export function formsMdScript({ name, fields }: Survey): string {
  return `import { Composer, Formsmd } from 'formsmd';
    const composer = new Composer({ id: 'product', postUrl: '/submit' });
    composer.h1(${JSON.stringify(name)});
    ${fields.map(composerCall).join('\n')}
    new Formsmd(composer.template, document.getElementById('survey'), {}).init();`;
}
