// The floor: the form as a careful person would write it by hand, with no script.
import type { Question, Survey } from '../support/surveys.ts';

const STYLE =
  'body{font:1rem/1.5 system-ui,sans-serif;max-width:40rem;margin:auto;padding:1rem}' +
  'form>*{display:block;margin:0 0 1.5rem;padding:0;border:0}' +
  'legend,form>label{font-weight:600;padding:0}' +
  'fieldset label{display:block;padding:.5rem 0}' +
  'form>label>*{display:block;box-sizing:border-box;width:100%;padding:.5rem;font:inherit;font-weight:400}' +
  'button{padding:.5rem 1.5rem;font:inherit}';

/** The benchmark's wording holds no character that HTML would need escaped. */
export function floorPage({ name, fields }: Survey): string {
  return (
    '<!doctype html><html lang="en"><head><meta charset="utf-8">' +
    `<meta name="viewport" content="width=device-width,initial-scale=1"><title>${name}</title>` +
    `<style>${STYLE}${fields.map(condition).join('')}</style></head><body><main><h1>${name}</h1>` +
    `<form method="post" action="/submit">${fields.map(control).join('')}<button>Send</button></form>` +
    '</main></body></html>'
  );
}

function condition({ key, when }: Question): string {
  return (
    when?.replace(/(\w+) == '(\w+)'/, `form:not(:has([name=$1][value=$2]:checked)) #${key}{display:none}`) ??
    ''
  );
}

function control({ key, type, label, required, options, min = 0, max = 0, when }: Question): string {
  const id = when ? ` id="${key}"` : '';
  const common = `name="${key}"${required ? ' required' : ''}`;
  const choices = type === 'scale' ? Array.from({ length: max - min + 1 }, (_, step) => min + step) : options;
  if (choices) {
    const kind = type === 'multiselect' ? 'checkbox' : 'radio';
    const inputs = choices.map(
      (value) => `<label><input type="${kind}" ${common} value="${value}"> ${value}</label>`,
    );
    return `<fieldset${id}><legend>${label}</legend>${inputs.join('')}</fieldset>`;
  }
  const range = type === 'number' ? ` min="${min}" max="${max}"` : '';
  const input =
    type === 'textarea' ? `<textarea ${common}></textarea>` : `<input type="${type}" ${common}${range}>`;
  return `<label${id}>${label}${input}</label>`;
}
