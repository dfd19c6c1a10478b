/** What the server adds to a refusal. */
export interface Refused {
  status?: number;
  /** In the person's language. */
  notice?: string;
  noticeHtml?: string;
}

/** The server's JSON, for success or failure. With no reply in time, or a proxy's error page, it is empty. */
export async function askServer<Reply>(
  address: string,
  timeoutMs: number,
  init?: RequestInit,
): Promise<Partial<Reply> & Refused> {
  try {
    const response = await fetch(address, { ...init, signal: AbortSignal.timeout(timeoutMs) });
    return (await response.json()) as Reply & Refused;
  } catch {
    return {};
  }
}
