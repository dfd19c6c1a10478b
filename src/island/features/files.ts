import { wordFault, type Fault } from '../../engine/faults.ts';
import { isRecord, listOf } from '../../engine/input.ts';
import { readSlot } from '../../engine/judge.ts';
import type { FileReference } from '../../engine/submission.ts';
import type { Slot } from '../../engine/verdict.ts';
import { fileBreach } from '../../fields/file/accept.ts';
import { boxesOf, find, findAll, leavesPage, slotAround } from '../controls.ts';
import type { Feature, LiveForm } from '../live-form.ts';
import { showError } from '../problems.ts';

/** The same ticked box as the server shows after a post. */
function keptFile(path: string, reference: FileReference): HTMLElement {
  const label = document.createElement('label');
  const box = { type: 'checkbox', name: path, value: JSON.stringify(reference), checked: true };
  label.append(Object.assign(document.createElement('input'), box), reference.name);
  return label;
}

/** Gives the stored file, or what went wrong. */
async function send({ data }: LiveForm, { field, path }: Slot, file: File): Promise<FileReference | Fault> {
  const breach = fileBreach(field, file);
  if (breach) return wordFault(data, field, path, breach);
  const failure: Fault = { field: path, code: 'invalid', message: data.messages.uploadFailed! };
  const query = new URLSearchParams({ field: path, name: file.name }).toString();
  try {
    const address = `${data.action.replace(/page(\/?\?)/, 'upload$1')}&${query}`;
    const response = await fetch(address, { method: 'POST', body: file });
    const reply = (await response.json()) as { file?: FileReference; errors?: Fault[] };
    return reply.file ?? reply.errors?.[0] ?? failure;
  } catch {
    return failure;
  }
}

/** A file goes up as soon as it is chosen, so that a draft keeps it and a retry need not send it again. */
export const files: Feature = (live) => {
  const running = new Set<Promise<Fault[]>>();

  async function upload(control: HTMLInputElement): Promise<Fault[]> {
    const box = control.parentElement!;
    const list = find(box, '.aw-files');
    const status = list.appendChild(document.createElement('p'));
    const chosen = [...control.files!];
    const faults: Fault[] = [];
    control.value = '';
    for (const file of chosen) {
      status.textContent = `${file.name}: ${live.data.messages.uploading}`;
      const slot = slotAround(live, control);
      const result = slot && (await send(live, slot, file));
      // Its instance was removed, or the person started again.
      if (!result || !status.isConnected) return [];
      if (!('id' in result)) faults.push({ ...result, message: `${file.name}: ${result.message}` });
      else {
        if (!slot.field.multiple) for (const earlier of findAll(list, 'label')) earlier.remove();
        status.before(keptFile(control.name, result));
      }
    }
    status.remove();
    const message = faults.map((fault) => fault.message).join(' ');
    showError(box, message);
    // In the live region too, as the error is not near the focus.
    if (message) list.appendChild(Object.assign(status, { className: 'aw-unseen', textContent: message }));
    live.update();
    return faults.slice(0, 1);
  }

  function start(control: HTMLInputElement): void {
    if (!control.files?.length) return;
    for (const stale of findAll(control.parentElement!, '.aw-files>.aw-unseen')) stale.remove();
    const job = upload(control).finally(() => running.delete(job));
    running.add(job);
  }

  live.uploads = async () => (await Promise.all(running)).flat();
  live.on('change', (event) => start(event.target as HTMLInputElement));
  // A change of language leaves the page, which would cut an upload short.
  live.on('submit', (event) => {
    if (!running.size || !leavesPage(event)) return;
    const { submitter, target } = event as SubmitEvent;
    event.preventDefault();
    void live.uploads!().then(
      (faults) => faults.length || (target as HTMLFormElement).requestSubmit(submitter),
    );
  });
  findAll<HTMLInputElement>(live.root, '[type=file]').forEach(start);

  live.on('askwell:restart', () => {
    for (const status of findAll(live.root, '.aw-files>p')) status.remove();
  });

  live.on('askwell:fill', (event) => {
    const boxes = boxesOf(live.root);
    for (const slot of (event as CustomEvent<Slot[]>).detail) {
      if (slot.field.type !== 'file') continue;
      const references = listOf(readSlot(slot)).filter(isRecord) as FileReference[];
      find(boxes.get(slot.path)!, '.aw-files').replaceChildren(
        ...references.map((each) => keptFile(slot.path, each)),
      );
    }
  });
};
