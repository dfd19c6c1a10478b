/** A picture of how a question is answered, by the shape of its answer. Nothing in it takes input. */
import type { VNode } from 'preact';
import type { TypeFormat } from '../../../definition/format.ts';
import { truthOf } from '../../../syntax/readers/values.ts';
import { optionBox } from '../focus.ts';
import { wordsOf } from '../model/options.ts';
import { cardOf } from '../model/cards.ts';
import { optionListsOf, settingOf } from '../model/types.ts';
import { Icon } from '../ui/icon.tsx';
import { memo } from '../ui/memo.ts';
import { isMap, isOn, listOf, textOf, valueAt, type Entries } from '../values.ts';
import { PlacesTag } from '../life/option-places.tsx';
import { pictureOf } from '../files/option-pictures.tsx';
import { Thumbnail } from '../files/thumbnail.tsx';
import { ListSketch } from '../lists/card.tsx';
import { hasList, SOURCE } from '../lists/source.ts';

interface SketchProps {
  field: unknown;
  type: TypeFormat;
  locale: string;
}

interface PartProps extends Omit<SketchProps, 'field'> {
  keys: Entries;
}

const MOST_SHOWN = 12;
const FACES = ['😠', '🙁', '😐', '🙂', '😀'];

export function markKindOf({ value, isDrawn }: TypeFormat): string {
  return isDrawn ? 'drawn' : (value?.list ?? 'one');
}

/** The label of the option that `other` adds, if it is on. */
export function otherOf(field: unknown, locale: string): string | undefined {
  const other = valueAt(field, ['other']);
  const words = textOf(other, locale);
  if (isOn(other)) return 'Other';
  return words === '' || truthOf(words) === false ? undefined : words;
}

function More({ count }: { count: number }): VNode | null {
  return count > MOST_SHOWN ? <p class="b-hint">and {count - MOST_SHOWN} more</p> : null;
}

function Options({ keys, type, locale, name }: PartProps & { name: string }): VNode {
  const options = listOf(keys[name]);
  const other = otherOf(keys, locale);
  return (
    <>
      {options.slice(0, MOST_SHOWN).map((option, index) => (
        <div key={index} class="b-choice" data-mark={markKindOf(type)} data-part={optionBox(name, index)}>
          {pictureOf(option) && <Thumbnail name={pictureOf(option)} />}
          {wordsOf(option, locale)}
          <PlacesTag option={option} />
        </div>
      ))}
      <More count={options.length} />
      {other && (
        <div class="b-choice" data-mark={markKindOf(type)}>
          {other}…
        </div>
      )}
    </>
  );
}

function Grid({ keys, locale, names }: PartProps & { names: string[] }): VNode {
  const [rowsName = '', columnsName = ''] = names;
  const rows = listOf(keys[rowsName]);
  const columns = listOf(keys[columnsName]).slice(0, MOST_SHOWN);
  return (
    <>
      <table class="b-grid">
        <tbody>
          <tr>
            <td />
            {columns.map((column, index) => (
              <th key={index} scope="col" data-part={optionBox(columnsName, index)}>
                {wordsOf(column, locale)}
              </th>
            ))}
          </tr>
          {rows.slice(0, MOST_SHOWN).map((row, index) => (
            <tr key={index} data-part={optionBox(rowsName, index)}>
              <th scope="row">{wordsOf(row, locale)}</th>
              {columns.map((_, at) => (
                <td key={at} data-mark="one" />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <More count={rows.length} />
    </>
  );
}

function Points({ keys, locale }: PartProps): VNode {
  const min = Number(keys.min) || 0;
  const step = Number(keys.step) || 1;
  const count = Math.max(0, Math.floor((Number(keys.max) - min) / step + 1) || 0);
  const points = Array.from({ length: Math.min(count, MOST_SHOWN) }, (_, index) => {
    if (keys.display === 'emoji') return FACES[Math.round((index * (FACES.length - 1)) / (count - 1))];
    if (keys.display === 'stars') return '☆';
    if (count <= MOST_SHOWN || index < MOST_SHOWN - 2) return min + index * step;
    return index === MOST_SHOWN - 2 ? '…' : min + (count - 1) * step;
  });
  return (
    <div class="b-scale">
      {keys.display === 'slider' ? (
        <div class="b-slider">
          {min}
          <span />
          {points.at(-1)}
        </div>
      ) : (
        <div class="b-points">
          {points.map((point, index) => (
            <span key={index}>{point}</span>
          ))}
        </div>
      )}
      <div class="b-ends b-hint">
        <span>{textOf(keys.minLabel, locale)}</span>
        <span>{textOf(keys.maxLabel, locale)}</span>
      </div>
    </div>
  );
}

function answerOf(props: PartProps): VNode | null {
  const { keys, type } = props;
  const names = optionListsOf(type).map(({ name }) => name);
  if (names.length > 1) return <Grid {...props} names={names} />;
  if (hasList(keys))
    return (
      <>
        <ListSketch from={keys[SOURCE]} />
        <Options {...props} name="options" />
      </>
    );
  if (names[0]) return <Options {...props} name={names[0]} />;
  if (type.value?.range) return <Points {...props} />;
  if (type.value?.box)
    return (
      <div class="b-choice muted" data-mark="ticked">
        A box to tick
      </div>
    );
  if (type.value?.kind === 'boolean')
    return <Options {...props} keys={{ answers: ['Yes', 'No'] }} name="answers" />;
  if (type.members || settingOf(type, 'text')) return null;
  const card = cardOf(type, keys);
  return (
    <div class="b-box">
      <Icon name={card.icon} />
      {card.name}
      {settingOf(type, 'value') && <code>{textOf(keys.value, '')}</code>}
    </div>
  );
}

export const Sketch = memo(({ field, type, locale }: SketchProps) => {
  const answer = answerOf({ keys: { ...type.defaults, ...(isMap(field) && field) }, type, locale });
  return (
    answer && (
      <div class="b-sketch" dir="auto">
        {answer}
      </div>
    )
  );
});
