import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { hasDiverged, type WorkingCopy } from '../../editing/working-copy.ts';
import { moment, problem, withCode } from '../widgets.ts';
import { editorUrl, type EditorState, type EditorVisit } from './state.ts';
import { revisionOf } from '../../editing/text.ts';
import { hiddenInputs, postButton } from '../controls.ts';

function otherText(summary: string, text: string | undefined): Child {
  return text === undefined ? null : h('details', h('summary', summary), h('pre.other-text', text));
}

/** It belongs inside the editor's form, since its button sends the text again. */
export function refusalNotice({ copy, refusal, revision }: EditorState): Child {
  if (!refusal) return null;
  const { current, draft } = copy;
  const shown = revisionOf(current?.text);
  const isStale = refusal.status === 409 && shown !== revision;
  const message =
    refusal.status === 400 ? 'Nothing was saved, because the definition has errors.' : refusal.message;
  const whose = draft && draft.text === current?.text ? `What ${draft.savedBy} saved` : 'What it says now';
  const replace = h(
    'button.danger',
    { type: 'submit', name: 'intent', value: 'replace' },
    'Save my text over it',
  );
  return problem(
    h('p', h('strong', message), ' Your text is still below.'),
    refusal.status === 400 ? h('p', h('a', { href: '#diagnostics' }, 'Go to the errors')) : null,
    isStale ? h('div', otherText(whose, current?.text), hiddenInputs({ shown }), h('p', replace)) : null,
  );
}

function divergence({ role, services }: EditorVisit, { original, isTaken }: WorkingCopy): Element {
  const live = services.site.contentFolder ? 'The file' : 'The live form';
  const news = isTaken
    ? 'Another form has taken this handle since the draft was begun.'
    : `${live} has ${original ? 'changed' : 'been removed'} since this draft was begun.`;
  const advice = isTaken
    ? ' Download the text, and give it another name.'
    : ' Publishing the draft as it is would undo that.';
  const box = h('input', { type: 'checkbox', name: 'merged', form: 'editor' });
  return h(
    'div.notice.problem',
    h('p', h('strong', news), advice),
    otherText(live, original?.text),
    role === 'owner' && !isTaken
      ? h('p', h('label', box, ' My text takes account of this. Stop warning once I save.'))
      : null,
  );
}

/** What saving does, and how a draft then goes live. */
function ways({ services: { site } }: EditorVisit, handle: string): [saving: string, goingLive: string] {
  if (site.contentFolder) {
    return ['Saving writes the file in your content folder.', 'Saving or publishing it writes the file.'];
  }
  const saving = 'Saving keeps a draft, which changes nothing for visitors until you';
  if (site.publish !== false) {
    return [`${saving} publish it.`, 'Publish shows what it changes, and then makes it live.'];
  }
  return [
    `${saving} deploy it.`,
    `On this site only files go live: run \`npx askwell pull ${handle}\` or download it into your content folder, then commit and deploy.`,
  ];
}

/** Says whether the text on the screen is what visitors get. */
export function standing(visit: EditorVisit, copy: WorkingCopy): Child[] {
  const { draft, original, handle } = copy;
  const isOwner = visit.role === 'owner';
  const [saving, goingLive] = ways(visit, handle);
  if (!draft) {
    const present = visit.services.site.contentFolder ? '' : 'This is the live text. ';
    const state = original ? present : 'The file of this form is gone, so this is a fresh start. ';
    return [h('p.muted', state, isOwner ? saving : 'As a viewer, you cannot change it.')];
  }
  const revision = revisionOf(draft.text);
  const discard = h(
    'details',
    h('summary', 'Discard the draft'),
    h('p', 'Its text will be gone for good.'),
    postButton(editorUrl(visit, '/discard'), 'Yes, discard it', { revision }, 'danger'),
  );
  const author = draft.savedBy + (draft.viaAgent ? ', at an agent’s request,' : '');
  return [
    h(
      'div.notice.draft',
      h(
        'p',
        h('strong', 'This draft is not live yet.'),
        ` Saved by ${author} on `,
        moment(draft.savedAt),
        '.',
      ),
      isOwner ? [h('p', withCode(goingLive)), discard] : null,
    ),
    hasDiverged(copy) ? divergence(visit, copy) : null,
  ];
}
