import { element } from '../../island/element.ts';

export function numberLines(source: HTMLTextAreaElement): void {
  const frame = element('div', { className: 'numbered' });
  const gutter = element('div', { className: 'line-numbers', ariaHidden: 'true' });
  source.replaceWith(frame);
  frame.append(gutter, source);
  let shown = 0;
  const update = (): void => {
    const { length } = source.value.split('\n');
    if (length !== shown) gutter.textContent = Array.from({ length }, (_, index) => index + 1).join('\n');
    shown = length;
  };
  source.addEventListener('input', update);
  source.addEventListener('scroll', () => (gutter.scrollTop = source.scrollTop));
  update();
}

/** Lines and columns count from 1. */
export function goToLine(source: HTMLTextAreaElement, line: number, column: number): void {
  const before = source.value.split('\n', line - 1);
  const offset = before.reduce((sum, text) => sum + text.length + 1, 0) + column - 1;
  source.setSelectionRange(offset, offset);
  source.focus();
  source.scrollTop = (line - 1) * parseFloat(getComputedStyle(source).lineHeight) - source.clientHeight / 2;
}
