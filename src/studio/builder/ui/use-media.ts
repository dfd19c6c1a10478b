import { useEffect, useMemo, useState } from 'preact/hooks';

/** The side pane then covers the view. The stylesheets have the same width. */
export const NARROW = '(width < 56rem)';

export function isTouch(): boolean {
  return matchMedia('(pointer: coarse)').matches;
}

export function useMedia(query: string): boolean {
  const media = useMemo(() => matchMedia(query), [query]);
  const [matches, setMatches] = useState(media.matches);
  useEffect(() => {
    const update = (): void => setMatches(media.matches);
    update();
    media.addEventListener('change', update);
    return () => media.removeEventListener('change', update);
  }, [media]);
  return matches;
}
