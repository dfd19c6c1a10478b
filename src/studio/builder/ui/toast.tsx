import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { undo } from '../shortcuts.ts';
import { announce, getState, useBuilder } from '../state.ts';
import { Button } from './button.tsx';

interface News {
  words: string;
  canUndo: boolean;
  /** The form that it speaks of. */
  value: unknown;
}

const SHOWN_MS = 10_000;

let present: ((news: News) => void) | undefined;

/** Shows and says what has happened, until the next change. */
export function tell(words: string, { canUndo = false } = {}): void {
  announce(words);
  present?.({ words, canUndo, value: getState().value });
}

export function Toast(): VNode | null {
  const [news, setNews] = useState<News>();
  const isCurrent = useBuilder(({ value }) => value === news?.value);
  present = setNews;
  useEffect(() => {
    const timer = setTimeout(() => setNews(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [news]);
  if (!news || !isCurrent) return null;
  return (
    <div class="b-toast">
      <p>{news.words}</p>
      {news.canUndo && <Button label="Undo that" onClick={undo} />}
      <Button label="Dismiss" icon="close" iconOnly onClick={() => setNews(undefined)} />
    </div>
  );
}
