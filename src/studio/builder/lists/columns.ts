/** What the server finds in a list's file. */
import { useEffect, useState } from 'preact/hooks';
import type { ColumnsReply } from '../saving/protocol.ts';
import { post } from '../saving/session.ts';

const RETRY_MS = 4000;

/** By the file's name, which keeps its content, and the heading that tells the headings from a title. */
const replies = new Map<string, Promise<ColumnsReply>>();

export function columnsOf(file: string, heading = ''): Promise<ColumnsReply> {
  const name = JSON.stringify([file, heading]);
  if (!replies.has(name)) {
    const asked = post<ColumnsReply>('columns', { revision: '', list: file, heading });
    replies.set(name, asked);
    asked.catch(() => replies.delete(name));
  }
  return replies.get(name)!;
}

/** Absent until the server has answered. */
export function useColumns(file: string, heading: string): ColumnsReply | undefined {
  const [found, setFound] = useState<{ file: string; reply: ColumnsReply }>();
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let isWanted = true;
    const retry = (): unknown => setTimeout(() => isWanted && setTries(tries + 1), RETRY_MS);
    if (file) columnsOf(file, heading).then((reply) => isWanted && setFound({ file, reply }), retry);
    return () => {
      isWanted = false;
    };
  }, [file, heading, tries]);
  return found?.file === file ? found.reply : undefined;
}
