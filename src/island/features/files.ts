import type { Fault } from '../../engine/faults.ts';
import { isRecord, listOf } from '../../engine/input.ts';
import { readSlot } from '../../engine/judge.ts';
import type { FileReference } from '../../engine/submission.ts';
import type { Slot } from '../../engine/verdict.ts';
import { isFileField, type FileField } from '../../fields/file/accept.ts';
import { waitFor } from '../../fields/page-script.ts';
import { boxesOf, controlsOf, find, findAll, leavesPage, slotAround } from '../controls.ts';
import { element } from '../element.ts';
import type { Feature, LiveForm } from '../live-form.ts';
import { showError } from '../problems.ts';
import { deleteUpload, upload, type Uploaded } from '../upload.ts';

/** A chosen file that is on its way, or waits for its turn. */
interface Job {
  control: HTMLInputElement;
  file: File;
  /** Has its name, its progress and Cancel. */
  row: HTMLElement;
  stop: AbortController;
}

/** The same ticked box as the server shows after a post. */
function keptFile(path: string, reference: FileReference): HTMLElement {
  const box = { type: 'checkbox', name: path, value: JSON.stringify(reference), checked: true };
  return element('label', {}, element('input', box), reference.name);
}

function listFor(control: HTMLElement): HTMLElement {
  return find(control.parentElement!, '.aw-files');
}

function createJob({ data: { messages } }: LiveForm, control: HTMLInputElement, file: File): Job {
  const stop = new AbortController();
  const about = element('span', { className: 'aw-unseen' }, `: ${file.name}`);
  const cancel = element('button', { type: 'button', className: 'aw-quiet' }, messages.cancel!, about);
  cancel.onclick = () => stop.abort();
  const status = element('span', {}, `${file.name}: ${messages.uploading}`);
  const progress = element('progress', { value: 0, ariaLabel: file.name });
  const row = element('p', { className: 'aw-upload', tabIndex: -1 }, status, progress, cancel);
  listFor(control).append(row);
  return { control, file, row, stop };
}

function keep(live: LiveForm, { control, row }: Job, reference: FileReference): void {
  const replaced = control.multiple ? [] : controlsOf(listFor(control));
  for (const earlier of replaced) {
    deleteUpload(live.data, JSON.parse(earlier.value) as FileReference);
    earlier.parentElement!.remove();
  }
  row.before(keptFile(control.name, reference));
}

function showFailure({ control, stop }: Job, message: string): void {
  const box = control.parentElement!;
  // A cancel is no error. One choice of several files may have several.
  if (!stop.signal.aborted) showError(box, `${find(box, '.aw-error').textContent} ${message}`.trim());
  // In the live region too, as the error is not near the focus.
  listFor(control).append(element('p', { className: 'aw-unseen' }, message));
}

async function runJob(live: LiveForm, job: Job, turn: Promise<unknown>): Promise<Fault[]> {
  const { control, file, row, stop } = job;
  const { signal } = stop;
  await new Promise((resolve) => {
    signal.addEventListener('abort', resolve);
    void turn.then(resolve);
  });
  const showProgress = (value: number): unknown => Object.assign(find(row, 'progress'), { value });
  const result: Uploaded = signal.aborted
    ? live.data.messages.uploadCancelled!
    : await upload(live, slotAround(live, control) as Slot<FileField>, file, signal, showProgress);
  // Another file took its place, its instance was removed, or the person started again.
  if (!row.isConnected) return [];

  const faults: Fault[] = [];
  if (typeof result === 'string') {
    const message = `${file.name}: ${result}`;
    showFailure(job, message);
    faults.push({ field: control.name, code: 'invalid', message });
  } else keep(live, job, result);
  if (row.contains(document.activeElement)) control.focus();
  row.remove();
  live.update();
  return faults;
}

/** A file goes up as soon as it is chosen, so that a draft keeps it and a retry need not send it again. */
export const files: Feature = (live) => {
  const { root } = live;
  const running = new Map<Job, Promise<Fault[]>>();

  function drop(isUnwanted: (job: Job) => boolean): void {
    for (const job of [...running.keys()].filter(isUnwanted)) {
      job.row.remove();
      job.stop.abort();
    }
  }

  function start(control: HTMLInputElement): void {
    if (!control.files?.length) return;
    if (!control.multiple) drop((job) => job.control === control);
    showError(control.parentElement!);
    for (const stale of findAll(listFor(control), ':scope>.aw-unseen')) stale.remove();
    // One at a time, as a request that waits for a connection would look stalled.
    const earlier: Promise<unknown>[] = [];
    for (const file of control.files) {
      const job = createJob(live, control, file);
      const result = runJob(live, job, Promise.all(earlier)).finally(() => running.delete(job));
      running.set(job, result);
      earlier.push(result);
    }
    control.value = '';
  }

  async function finish(uploads: Promise<Fault[]>[]): Promise<Fault[]> {
    const button = find(root, '.aw-actions button');
    const { uploading } = live.data.messages;
    const label = button.textContent;
    button.textContent = uploading!;
    const faults = (await Promise.all(uploads)).flat();
    // A turn of the page may have named the button meanwhile.
    if (button.textContent === uploading) button.textContent = label;
    return faults;
  }

  waitFor(live, (within) => {
    // A file for a question that logic hides will not be sent.
    const uploads = [...running]
      .filter(([{ control }]) => within.contains(control) && slotAround(live, control)?.shown)
      .map(([, result]) => result);
    return uploads.length > 0 ? [finish(uploads)] : [];
  });
  live.on('change', (event) => start(event.target as HTMLInputElement));
  live.on('submit', (event) => {
    if (running.size === 0) return;
    // Shows what the press is waiting for.
    root.querySelector<HTMLElement>('.aw-upload:not([hidden] *)')?.focus();
    if (!leavesPage(event)) return;
    // A change of language leaves the page, which would cut an upload short.
    const { submitter, target } = event as SubmitEvent;
    event.preventDefault();
    void Promise.all(running.values()).then((faults) => {
      if (faults.flat().length === 0) HTMLFormElement.prototype.requestSubmit.call(target, submitter);
    });
  });
  findAll<HTMLInputElement>(root, '[type=file]').forEach(start);

  live.onUpdate(() => drop(({ row }) => !row.isConnected));
  live.signal.addEventListener('abort', () => drop(() => true));
  live.on('askwell:restart', () => {
    drop(() => true);
    for (const note of findAll(root, '.aw-files>p')) note.remove();
  });

  live.on('askwell:fill', (event) => {
    const boxes = boxesOf(root);
    for (const slot of (event as CustomEvent<Slot[]>).detail) {
      // A signature is a file too, but has controls of its own.
      if (!isFileField(slot.field) || slot.type?.isBinding) continue;
      const list = find(boxes.get(slot.path)!, '.aw-files');
      const references = listOf(readSlot(slot)).filter(isRecord) as FileReference[];
      // Uploads under way keep their rows.
      for (const label of findAll(list, 'label')) label.remove();
      list.prepend(...references.map((each) => keptFile(slot.path, each)));
    }
  });
};
