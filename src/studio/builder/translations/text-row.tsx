import type { VNode } from 'preact';
import { BRACES } from '../../../engine/pipe.ts';
import { useFault } from '../settings/context.ts';
import { wordsIn } from '../settings/words.ts';
import { edit, getState, pageData } from '../state.ts';
import { Button } from '../ui/button.tsx';
import { TextInput } from '../ui/text-input.tsx';
import { directionOf, languageName } from './language-names.ts';
import { isMissing, sourceOf, translate, type FormText } from './texts.ts';

interface TextRowProps {
  text: FormText;
  from: string;
  to: string;
  locales: string[];
  onNext: (box: Element) => void;
}

/** The answers that the source pipes in, and its translation does not. */
function lostPipes(source: string, translation: string): string[] {
  const tight = (words: string): string => words.replace(/\s/g, '');
  const pipes = new Set(source.match(BRACES));
  return [...pipes].filter((pipe) => translation && !tight(translation).includes(tight(pipe)));
}

export function TextRow({ text, from, to, locales, onNext }: TextRowProps): VNode {
  const { format } = pageData;
  const { path, value, caption, control, owner } = text;
  const source = sourceOf(text, from, locales, format);
  const words = wordsIn(value, to, locales);
  const isOpen = isMissing(text, to, locales, format);
  const lost = lostPipes(source, words);
  const commit = (typed: string): void =>
    void edit(translate(text, to, typed, getState().value), { gather: `${path.join()} ${to}` });
  return (
    <li class="t-row" data-missing={isOpen || undefined}>
      <div>
        <p class="t-caption">
          {caption} {isOpen && <span class="t-missing">Missing</span>}
        </p>
        <p class="t-source" lang={from} dir="auto">
          {source}
        </p>
      </div>
      <div class="t-target">
        <TextInput
          label={`${owner.title}: ${caption}, in ${languageName(to)}`}
          hideLabel
          isReadOnly={pageData.isReadOnly}
          lang={to}
          dir={directionOf(to)}
          value={words}
          onCommit={commit}
          placeholder={isOpen ? undefined : sourceOf(text, to, locales, format)}
          hint={
            lost.length > 0 ? `The original has ${lost.join(' and ')}, which shows an answer.` : undefined
          }
          error={useFault(path)}
          {...(control.isMarkdown ? { multiline: true } : { wraps: true })}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || (control.isMarkdown && !event.ctrlKey && !event.metaKey)) return;
            event.preventDefault();
            onNext(event.currentTarget);
          }}
        />
        {isOpen && !pageData.isReadOnly && (
          <Button
            label="Use the original"
            icon="copy"
            iconOnly
            onClick={({ currentTarget }) => {
              currentTarget.parentElement?.querySelector('textarea')?.focus();
              commit(source);
            }}
          />
        )}
      </div>
    </li>
  );
}
