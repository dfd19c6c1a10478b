/** Under the header: why the draft is not saved, and what others have done to it. */
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { announce, currentSource, pageData } from '../state.ts';
import { Button } from '../ui/button.tsx';
import { ChangesDialog, ChooseDialog } from './changes.tsx';
import type { Failure } from './line.ts';
import { clashesOf, type Merge, type Side } from './merge.ts';
import type { LiveReply } from './protocol.ts';
import { isQuiet, type Conflict, type News, type Saved } from './saver.ts';
import { download, post, saver, saving } from './session.ts';
import { useWatched } from './watched.ts';

const { urls, isDev, person } = pageData.draft;
const LIVE = isDev ? pageData.file : 'The live form';

interface BannerProps {
  words: string;
  /** It stands in the way of saving. */
  isBlocker?: boolean;
  children: ComponentChildren;
}

function Banner({ words, isBlocker, children }: BannerProps): VNode {
  return (
    <div class={`b-banner b-draft-notice ${isBlocker ? 'b-bad b-blocker' : ''}`} tabIndex={-1}>
      <p role={isBlocker ? 'alert' : 'status'}>{words}</p>
      <div class="b-row">{children}</div>
    </div>
  );
}

/** Makes the saver's change take effect now, and not at the next look. */
function syncAfter(work: () => void): void {
  work();
  void saver.sync();
}

function whatHappened(earlier: Saved, { draft, live }: Saved): string {
  if (draft?.viaAgent) return `An agent changed the draft for ${draft.savedBy}.`;
  if (draft)
    return `${draft.savedBy === person.name ? 'You changed the draft elsewhere' : `${draft.savedBy} changed the draft`}.`;
  return live === earlier.live ? 'Someone discarded the draft.' : `${LIVE} has changed.`;
}

function Failed({ failure, isUnsaved }: { failure: Failure; isUnsaved: boolean }): VNode | null {
  const kept = saver.isShelved
    ? 'Your changes are kept in this browser'
    : 'Keep this tab open: your changes are only here';
  const copy = isUnsaved && (
    <Button label="Download the text" onClick={() => download(currentSource().text)} />
  );
  if (failure.status === 401) {
    const afterwards = isUnsaved ? ` ${kept}, and are saved once you sign in as ${person.name}.` : '';
    return (
      <Banner isBlocker words={`You are signed out.${afterwards}`}>
        {/* In another tab, so that this one keeps its text and its Undo. */}
        <a class="button b-button primary" href={urls.signIn} target="_blank">
          Sign in again
        </a>
        {copy}
      </Banner>
    );
  }
  if (failure.isPassing && !isUnsaved) return null;
  const next = failure.isPassing ? ` ${kept}, and saving is tried again by itself.` : '';
  return (
    <Banner isBlocker words={`${isUnsaved ? 'Not saved. ' : ''}${failure.message}${next}`}>
      {failure.isPassing && <Button label="Try now" onClick={() => void saver.sync()} />}
      {copy}
    </Banner>
  );
}

function Clashed({ conflict: { theirs, mine, parts } }: { conflict: Conflict }): VNode {
  const [isOpen, setOpen] = useState(false);
  const happened = whatHappened(saver.saved, theirs);
  return (
    <>
      <Banner
        isBlocker
        words={`${happened} You changed the same place, so nothing is saved until you choose.`}
      >
        <Button
          label="Compare and choose"
          kind="primary"
          onClick={() => {
            saver.reconsider();
            setOpen(true);
          }}
        />
      </Banner>
      {isOpen && (
        <ChooseDialog
          lead={`${happened} Changes that do not clash are kept from both.`}
          other="Theirs"
          {...{ mine, parts, theirs: theirs.text }}
          onChosen={(sides) => syncAfter(() => saver.resolve(sides))}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

function Diverged(): VNode {
  const [joining, setJoining] = useState<{ live: LiveReply; parts: Merge; mine: string }>();
  const [fault, setFault] = useState('');
  const { live: revision } = saver.saved;

  function accept(live: LiveReply, parts: Merge, sides: Side[]): void {
    setJoining(undefined);
    syncAfter(() => saver.acceptLive(live.revision, parts, sides));
    announce('The draft now has those changes.');
  }

  async function bringIn(): Promise<void> {
    try {
      const live = await post<LiveReply>('live', { revision: '' });
      const parts = saver.join(live.base, live.text);
      if (clashesOf(parts).length === 0) accept(live, parts, []);
      else setJoining({ live, parts, mine: currentSource().text });
    } catch (error) {
      setFault(` ${(error as Error).message}`);
    }
  }

  const words = `${LIVE} has ${revision ? 'changed' : 'been removed'} since this draft was begun. Publishing the draft as it is would undo that.`;
  return (
    <>
      <Banner words={words + fault}>
        {revision && <Button label="Bring those changes in" kind="primary" onClick={() => void bringIn()} />}
        <Button label="Keep the draft as it is" onClick={() => syncAfter(() => saver.acceptLive(revision))} />
      </Banner>
      {joining && (
        <ChooseDialog
          lead={`${LIVE} and the draft differ here.`}
          other={isDev ? 'The file’s' : 'Live'}
          {...{ mine: joining.mine, parts: joining.parts, theirs: joining.live.text }}
          onChosen={(sides) =>
            // Someone's save may have come in meanwhile.
            currentSource().text === joining.mine
              ? accept(joining.live, joining.parts, sides)
              : void bringIn()
          }
          onClose={() => setJoining(undefined)}
        />
      )}
    </>
  );
}

const OUTCOMES = {
  taken: 'You see the latest.',
  merged: 'Those changes and yours are both kept.',
  altered: 'That replaced something that you wrote.',
};

function Told({ news }: { news: News }): VNode {
  const [shown, setShown] = useState<{ before: string; after: string }>();
  const isRestored = news.kind === 'restored';
  const words = isRestored
    ? 'Changes that were not saved last time are back.'
    : `${whatHappened(news.earlier, news.theirs)} ${OUTCOMES[news.kind]}`;
  function dismiss(): void {
    saver.news = undefined;
    saver.onChange();
  }
  return (
    <>
      <Banner words={words}>
        {!isRestored && <Button label="See what changed" kind="quiet" onClick={() => setShown(news)} />}
        <Button label="Dismiss" icon="close" iconOnly onClick={dismiss} />
      </Banner>
      {shown && <ChangesDialog {...shown} onClose={() => setShown(undefined)} />}
    </>
  );
}

export function Notices(): VNode | null {
  const { isUnsaved } = useWatched(saving);
  const { failure, conflict, isGone, news, saved } = saver;
  if (pageData.isReadOnly) return null;
  return (
    <>
      {failure && <Failed {...{ failure, isUnsaved }} />}
      {conflict && <Clashed conflict={conflict} />}
      {isGone && (
        <Banner isBlocker words="Someone discarded this form. What you see here is the only copy.">
          <Button
            label="Keep it as a draft"
            kind="primary"
            onClick={() => syncAfter(() => saver.saveAnew())}
          />
        </Banner>
      )}
      {saved.hasDiverged && !conflict && <Diverged />}
      {news && !isQuiet(news) && !conflict && <Told news={news} />}
    </>
  );
}
