import type { TestApp } from '../parity/app.ts';

/** A script that calls the API of one form. */
export function caller(app: Pick<TestApp, 'send'>, handle: string) {
  const post = async (path: string, init: RequestInit = {}) => {
    const response = await app.send(`/api/v1/f/${handle}/${path}`, { method: 'POST', ...init });
    return { ...((await response.json()) as any), status: response.status };
  };
  return {
    start: (query = '') => post(`start?${query}`),
    submit: (answers: object, query = '', key?: string) =>
      post(`page?${query}`, {
        body: JSON.stringify(answers),
        headers: { 'Content-Type': 'application/json', ...(key && { 'Idempotency-Key': key }) },
      }),
  };
}

export function times<Result>(count: number, work: (index: number) => Promise<Result>) {
  return Promise.all(Array.from({ length: count }, (_, index) => work(index)));
}
