import { guardText } from './editor-backup.ts';
import { goToLine } from './editor-lines.ts';
import { followText } from './editor-preview.ts';

const form = document.querySelector<HTMLFormElement>('form#editor');

if (form) {
  const source = form.querySelector('textarea')!;
  form.addEventListener('click', (event) => {
    const place = (event.target as Element).closest<HTMLElement>('a[data-line]')?.dataset;
    if (!place) return;
    event.preventDefault();
    goToLine(source, Number(place.line), Number(place.column));
  });
  if (!source.readOnly) {
    followText(form, source);
    guardText(form, source);
    form.addEventListener('keydown', (event) => {
      if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      form.requestSubmit(form.querySelector<HTMLElement>('#save'));
    });
  }
}
