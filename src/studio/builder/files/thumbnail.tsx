import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isAddress } from '../../../engine/referred.ts';
import { pageData } from '../state.ts';
import { Icon } from '../ui/icon.tsx';

export function fileUrl(name: string): string {
  return `${pageData.draft.urls.files}?name=${encodeURIComponent(name)}`;
}

/** The Studio loads nothing from other hosts, so a picture at an address shows only in the preview. */
export function Thumbnail({ name }: { name: string }): VNode {
  const [missing, setMissing] = useState<string>();
  const icon = isAddress(name) ? 'globe' : name === '' || name === missing ? 'picture' : undefined;
  return (
    <span class="f-thumbnail">
      {icon ? (
        <Icon name={icon} />
      ) : (
        <img src={fileUrl(name)} alt="" loading="lazy" onError={() => setMissing(name)} />
      )}
    </span>
  );
}
