/** Makes a click mean the same in every browser, and for every hand. */

const PRESSED = 'button:not([data-repeats]), [role=option]';

/** A button's first click opens, adds or removes something, so the second would land on whatever came there. */
function ignoreSecondClicks(): void {
  let wasButton = false;
  function ignore(event: MouseEvent): void {
    if (event.detail < 2) {
      wasButton = event.target instanceof Element && !!event.target.closest(PRESSED);
    } else if (wasButton) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  for (const type of ['mousedown', 'click'] as const) addEventListener(type, ignore, { capture: true });
}

/** A key is made when its label loses the focus, which Safari on a phone leaves where it was. */
function endTyping({ target, detail }: MouseEvent): void {
  const box = document.activeElement;
  const isAction = target instanceof Element && target.closest('button, a, .b-question:not([data-open])');
  if (detail === 1 && isAction && box instanceof HTMLTextAreaElement) box.blur();
}

export function listenForClicks(): void {
  ignoreSecondClicks();
  addEventListener('click', endTyping, { capture: true });
}
