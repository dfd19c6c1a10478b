import type { TypeFormat } from '../../../definition/format.ts';
import { nameOf } from '../model/types.ts';
import { pageData } from '../state.ts';
import { Icon } from '../ui/icon.tsx';
import { memo } from '../ui/memo.ts';
import { isOn, textOf, valueAt } from '../values.ts';
import { requirementOf } from './card-tools.tsx';
import { Markdown } from './markdown.tsx';
import { Sketch } from './sketch.tsx';

interface ClosedCardProps {
  field: unknown;
  type?: TypeFormat;
  locale: string;
}

/** A question as a visitor would read it. A click anywhere on it, or its one button, opens it. */
export const ClosedCard = memo(({ field, type, locale }: ClosedCardProps) => {
  const [label, text, hint] = ['label', 'text', 'hint'].map((name) => textOf(valueAt(field, [name]), locale));
  const prose = text && (
    <span class="b-prose" dir="auto" data-part=".b-note textarea">
      <Markdown text={text} />
    </span>
  );
  return (
    <>
      {(type?.members ?? type?.isDrawn) && (
        <span class="b-tag">
          <Icon name={type.icon} />
          {type.name}
          {isOn(valueAt(field, ['shuffle'])) && ', shuffled'}
        </span>
      )}
      <button type="button" class="b-open" dir="auto">
        <span class="unseen">{pageData.isReadOnly ? 'Open ' : 'Edit '}</span>
        {(label && <span data-part=".b-label textarea">{label}</span>) || prose || (
          <span class="muted">{nameOf(field, locale)}</span>
        )}
        {requirementOf(field) === 'always' && <span class="b-required" aria-hidden="true" />}
      </button>
      {requirementOf(field) === 'always' && <span class="unseen">Required</span>}
      {label && prose}
      {hint && (
        <p class="b-prose b-hint" dir="auto" data-part=".b-help textarea">
          <Markdown text={hint} />
        </p>
      )}
      {type && <Sketch field={field} type={type} locale={locale} />}
    </>
  );
});
