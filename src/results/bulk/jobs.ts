/** A bulk action outlasts its request. Its state is in the store, so any instance can report on it or stop it. */
import type { Db } from '../../store/db.ts';
import type { Actor } from '../../store/accounts/person.ts';
import type { FormId } from '../../store/forms/id.ts';
import { claimSealed, fillSealed, readSealed } from '../../store/sealed-values.ts';
import { newSecret } from '../../store/secrets.ts';
import type { DeletionServices } from '../deletion.ts';
import { actOn, type Deed, type Progress } from './act.ts';
import type { Selection } from './selection.ts';

export interface Job extends Progress {
  deed: Deed;
  total: number;
  state: 'running' | 'done' | 'stopped' | 'failed';
  /** When it last reported, in ms since the epoch. */
  at: number;
}

const KEPT_SECONDS = 24 * 60 * 60;
/** A job that is silent for so long has ended with its server. */
const SILENCE_MS = 60_000;
/** Removing files, or wiping a large store, may take longer than that between two turns. */
const PULSE_MS = 10_000;

const keyOf = (form: FormId, id: string, part = 'job'): string => `${part} ${id} ${form}`;

export async function readJob(db: Db, form: FormId, id: string): Promise<Job | undefined> {
  const job = (await readSealed(db, keyOf(form, id)))?.value as Job | undefined;
  return job?.state === 'running' && Date.now() - job.at > SILENCE_MS ? { ...job, state: 'failed' } : job;
}

/** It ends after the turn that is under way. */
export async function stopJob(db: Db, form: FormId, id: string): Promise<void> {
  await claimSealed(db, keyOf(form, id, 'stop'), KEPT_SECONDS);
}

/** `ended` never rejects. */
export async function startJob(
  services: DeletionServices,
  form: FormId,
  selection: Selection,
  deed: Deed,
  actor: Actor,
): Promise<{ id: string; ended: Promise<Job> }> {
  const { store, log } = services;
  const id = newSecret();
  let job: Job = {
    deed,
    total: selection.total,
    passed: 0,
    changed: 0,
    spared: 0,
    state: 'running',
    at: Date.now(),
  };
  await claimSealed(store.db, keyOf(form, id), KEPT_SECONDS, job);
  let written = Promise.resolve();
  const report = (change: Partial<Job>): Promise<void> => {
    job = { ...job, ...change, at: Date.now() };
    // In turn, so that a late pulse never replaces the last report.
    const write = (): Promise<void> => fillSealed(store.db, keyOf(form, id), job);
    return (written = written.then(write, write));
  };
  const pulse = setInterval(() => void report({}).catch(() => undefined), PULSE_MS).unref();

  async function run(): Promise<Job['state']> {
    const goesOn = async (progress: Progress): Promise<boolean> => {
      await report(progress);
      return !(await readSealed(store.db, keyOf(form, id, 'stop')));
    };
    const result = await actOn(services, { form, selection, deed, actor, goesOn });
    job = { ...job, ...result };
    return job.passed < job.total ? 'stopped' : 'done';
  }

  const failed = (err: unknown): 'failed' => {
    log.error({ err, form, deed, changed: job.changed }, 'A bulk action was cut short');
    return 'failed';
  };
  const ended = run()
    .catch(failed)
    .finally(() => clearInterval(pulse))
    .then((state) => report({ state }))
    .catch(failed)
    .then(() => job);
  return { id, ended };
}
