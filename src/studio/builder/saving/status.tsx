/** In the header: whether the draft is saved, its menu, and Publish. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { announce, currentSource, pageData, show } from '../state.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Menu } from '../ui/menu.tsx';
import { ChangesDialog } from './changes.tsx';
import { hasErrors } from './checking.ts';
import { download, saver, saving } from './session.ts';
import { useWatched } from './watched.ts';
import { tell } from '../ui/toast.tsx';

const { urls, isDev, person } = pageData.draft;

function DiscardDialog({ onClose }: { onClose: () => void }): VNode {
  const [fault, setFault] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const { live, draft } = saver.saved;

  async function discard(): Promise<void> {
    if (isBusy) return;
    setBusy(true);
    try {
      if (!(await saver.discard())) {
        setFault('Someone has just saved the draft, so it was not discarded. Look at their changes first.');
      } else if (saver.saved.revision) {
        onClose();
        announce('Draft discarded.');
      } else location.replace(urls.forms);
    } catch (error) {
      setFault(`Nothing was discarded. ${(error as Error).message}`);
    }
    setBusy(false);
  }

  const afterwards = isDev ? 'the file in your content folder' : 'the live form, which visitors see';
  return (
    <Dialog title="Discard the draft?" onClose={onClose}>
      <p>
        {live
          ? `The builder goes back to ${afterwards}. Undo brings the draft back, until you close this tab.`
          : 'This form is only a draft, so it will be gone for good.'}
      </p>
      {draft && <p class="muted">Last saved by {draft.savedBy}.</p>}
      {fault && (
        <p class="error" role="alert">
          {fault}
        </p>
      )}
      <div class="b-actions">
        <Button label="Keep it" autofocus onClick={onClose} />
        <Button
          label="Discard the draft"
          kind="danger"
          aria-disabled={isBusy}
          onClick={() => void discard()}
        />
      </div>
    </Dialog>
  );
}

function standing(isUnsaved: boolean): [kind: string, words: string] {
  const { failure, conflict, isGone, saved } = saver;
  if (isGone || conflict || (isUnsaved && failure)) return ['failed', 'Not saved'];
  if (isUnsaved) return ['saving', 'Saving…'];
  if (!saved.draft) return ['live', isDev ? 'Same as the file' : 'No changes'];
  const { savedBy } = saved.draft;
  return ['saved', savedBy === person.name ? 'Saved' : `Saved by ${savedBy}`];
}

/** The server packs the saved text, so that must be the one on the screen. */
async function downloadSaved(): Promise<void> {
  if (await saver.flush())
    Object.assign(document.createElement('a'), { href: urls.download, download: '' }).click();
  else tell('The draft is not saved yet, so only its text can be downloaded.');
}

export function SaveStatus(): VNode {
  const { isUnsaved } = useWatched(saving);
  const [isDiscarding, setDiscarding] = useState(false);
  const [shown, setShown] = useState<{ before: string; after: string }>();
  const { news } = saver;
  const [kind, words] = standing(isUnsaved);
  // It is no live region, which would speak at every pause. A notice says when saving fails.
  return (
    <span class="b-saving">
      <span data-saving={kind}>{words}</span>
      <Menu
        label="Draft"
        icon="more"
        iconOnly
        items={[
          { label: 'Download the text', onChoose: () => download(currentSource().text) },
          { label: 'Download with its files', onChoose: () => void downloadSaved() },
          !!news &&
            news.kind !== 'restored' && { label: 'See what came in last', onChoose: () => setShown(news) },
          (!!saver.saved.draft || isUnsaved) && {
            label: 'Discard the draft…',
            isDanger: true,
            onChoose: () => setDiscarding(true),
          },
        ]}
      />
      {shown && <ChangesDialog {...shown} onClose={() => setShown(undefined)} />}
      {isDiscarding && <DiscardDialog onClose={() => setDiscarding(false)} />}
    </span>
  );
}

/** The next page shows the saved draft, so this waits for the save. */
export function PublishButton(): VNode {
  const [isWaiting, setWaiting] = useState(false);

  async function publish(): Promise<void> {
    if (isWaiting) return;
    setWaiting(true);
    const isSaved = await saver.flush().finally(() => setWaiting(false));
    if (!isSaved) document.querySelector<HTMLElement>('.b-blocker')?.focus();
    else if (await hasErrors()) show({ isListOpen: true });
    else location.assign(urls.publish);
  }

  return <Button label="Publish" kind="primary" aria-disabled={isWaiting} onClick={() => void publish()} />;
}
