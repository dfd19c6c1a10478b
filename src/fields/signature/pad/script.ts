import { own } from '../../../engine/submission.ts';
import { onFill, type PageScript } from '../../page-script.ts';
import { controlValues, type Signature } from '../answer.ts';
import { drawingText, isStrayMark, LONGEST_DRAWING, pathOf, readDrawing, type Stroke } from '../drawing.ts';
import { followPen } from './pen.ts';

const BOX = '.aw-signature';

function holderIn(box: Element): HTMLInputElement {
  return box.querySelector('[type=checkbox]')!;
}

function nameIn(box: Element): HTMLInputElement {
  return box.querySelector('[type=text]')!;
}

function strokesIn(box: Element): Stroke[] {
  const { checked, value } = holderIn(box);
  const drawing = checked && controlValues(value).held?.drawing;
  return (drawing && readDrawing(drawing)) || [];
}

function paint(box: Element, strokes: Stroke[]): void {
  box.querySelector('.aw-pad path')!.setAttribute('d', pathOf(strokes));
  box.querySelector('.aw-pad')!.toggleAttribute('data-drawn', strokes.length > 0);
}

function say(box: Element, note?: 'stray' | 'full'): void {
  const status = box.querySelector<HTMLElement>('[role=status]')!;
  status.textContent = note ? status.dataset[note]! : '';
}

function hold(box: Element, held?: Signature): void {
  const holder = Object.assign(holderIn(box), { value: held ? JSON.stringify(held) : '', checked: !!held });
  holder.closest('div')!.hidden = !held;
  const strokes = strokesIn(box);
  paint(box, strokes);
  say(box, strokes.length > 0 && isStrayMark(strokes) ? 'stray' : undefined);
}

export const script: PageScript = (live) => {
  const { root, intents } = live;
  /** The stored file that a drawing has replaced. It comes back if the drawing is taken back. */
  const replaced = new WeakMap<Element, Signature>();

  function setStrokes(box: Element, strokes: Stroke[]): void {
    const holder = holderIn(box);
    const { held } = controlValues(holder.value);
    if (held?.id && holder.checked) {
      // A touch in passing does not take the place of a signature.
      if (isStrayMark(strokes)) {
        paint(box, []);
        return;
      }
      replaced.set(box, held);
    }
    hold(box, strokes.length > 0 ? { drawing: drawingText(strokes) } : replaced.get(box));
    // The buttons go with the last stroke, and would take the focus with them.
    if (strokes.length === 0) box.querySelector<HTMLElement>('.aw-pad')!.focus();
    holder.dispatchEvent(new Event('input', { bubbles: true }));
  }

  function padAt(target: Element): SVGSVGElement | null {
    const pad = target.closest<SVGSVGElement>('.aw-pad>svg');
    // The controls are disabled while the form is being sent.
    return pad && !nameIn(pad.closest(BOX)!).disabled ? pad : null;
  }

  followPen(root, padAt, {
    draw(pad, stroke) {
      const box = pad.closest(BOX)!;
      paint(box, [...strokesIn(box), ...(stroke ? [stroke] : [])]);
    },
    finish(pad, stroke) {
      const box = pad.closest(BOX)!;
      const strokes = [...strokesIn(box), stroke];
      if (drawingText(strokes).length <= LONGEST_DRAWING) setStrokes(box, strokes);
      else {
        paint(box, strokesIn(box));
        say(box, 'full');
      }
    },
  });
  intents.undoStroke = (_, button) => {
    const box = button.closest(BOX)!;
    setStrokes(box, strokesIn(box).slice(0, -1));
  };
  intents.clearDrawing = (_, button) => setStrokes(button.closest(BOX)!, []);

  root.addEventListener('input', ({ target }) => {
    const box = (target as Element).closest(BOX);
    if (!box || target !== nameIn(box)) return;
    // A typed name replaces a stored file, and the box shows that.
    const holder = holderIn(box);
    if (controlValues(holder.value).held?.id) holder.checked = !nameIn(box).value.trim();
  });

  onFill(live, BOX, (box, { field, scope }) => {
    const { name, held } = controlValues(own(scope.input, field.key));
    nameIn(box).value = name;
    replaced.delete(box);
    hold(box, held);
  });
};
