/** Options with pictures, as cards. Their styles are in `render/styles/pictures.css`. */
import type { Element, Properties } from 'hast';
import { h } from 'hastscript';
import type { Option } from '../../../engine/form.ts';
import { hasPipe } from '../../../engine/pipe.ts';
import { choiceControls, listProperties, ordered } from '../../../markup/choices.ts';
import { longestWord } from '../../../markup/longest-word.ts';
import { pictureElement } from '../../../markup/picture.ts';
import { pipedText } from '../../../markup/piping.ts';
import type { Question } from '../../../markup/question.ts';

/** Shapes that differ by less than this share of their width look alike. */
const TOLERANCE = 0.02;

/** From these many letters, a word needs a wider card than the one before. The style has a width for each. */
const LONG_WORDS = [12, 15, 22];

/** Pictures of one shape keep it. Others, and those whose size is not known, are fitted whole into one frame. */
function gridProperties(options: Option[]): Properties {
  const ratios = options.flatMap(({ image }) => (image ? Number(image.width) / Number(image.height) : []));
  const isAlike = ratios.every((ratio) => Math.abs(ratio / ratios[0]! - 1) < TOLERANCE);
  const captions = options.flatMap(({ image, value, label = value }) => (image ? label : []));
  const longest = longestWord(captions.join(' '));
  return {
    dataAlike: isAlike && '',
    // Three columns would leave a gap, or one card alone.
    dataPairs: [2, 4].includes(ratios.length) && '',
    dataLetters: LONG_WORDS.findLast((letters) => longest >= letters),
  };
}

/** The label is said once: as the picture's text or, where answers change it, as the caption. */
function captioned({ slot }: Question, { value, label = value, image }: Option): Element {
  const isPiped = hasPipe(label);
  return h(
    'span.aw-picture',
    pictureElement(image!, { alt: isPiped ? '' : label, loading: 'lazy', decoding: 'async' }),
    h('span', { ariaHidden: isPiped ? undefined : 'true' }, pipedText(label, slot.scope)),
  );
}

/** An option with no picture, such as "None of these", is a row across the grid. */
export function pictureChoices(question: Question, type: 'radio' | 'checkbox', options: Option[]): Element {
  const choices = options.map((option) =>
    option.image ? { ...option, label: captioned(question, option) } : option,
  );
  const cards = choiceControls(question, type, choices);
  for (const [index, card] of cards.entries())
    if (options[index]!.image) card.properties.className = ['aw-card'];
  return h('div.aw-choices.aw-pictures', { ...listProperties(question), ...gridProperties(options) }, cards);
}

/** For a question whose own controls cannot hold pictures. The island shuffles a `<data>` by its value. */
export function pictureGallery(question: Question): Element | null {
  const options = ordered(question).filter(({ image }) => image);
  if (options.length === 0) return null;
  const cards = options.map((option) =>
    h('data.aw-card', { value: option.value }, captioned(question, option)),
  );
  return h('div.aw-pictures', { ...listProperties(question), ...gridProperties(options) }, cards);
}
