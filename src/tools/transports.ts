import type { Host } from '../island/webmcp-host.ts';

type Opened = (Host & { close?(): unknown }) | undefined | null;

/** A host of its own, such as a bridge to an extension. `close` is called once no form uses it. */
export type Transport = () => Opened | PromiseLike<Opened>;

interface Use {
  transport: Transport;
  opening: ReturnType<Transport>;
  host?: Opened;
}

/** Forms share what a factory opened, so that an agent meets them in one list of tools. */
const uses = new Set<Use>();

function leave(use: Use): void {
  uses.delete(use);
  const { host, opening } = use;
  if (![...uses].some((other) => other.opening === opening || other.host === host)) host?.close?.();
}

/** Gives `connect` the first host that a factory opens, unless `stop` comes first. */
export async function openTransport(
  transports: Transport[],
  connect: (host: Host) => void,
  stop: AbortSignal,
): Promise<void> {
  for (const transport of transports) {
    const use: Use = { transport, opening: undefined };
    try {
      const opening = [...uses].find((other) => other.transport === transport)?.opening ?? transport();
      use.opening = opening;
      uses.add(use);
      use.host = opening && 'then' in opening ? await opening : opening;
    } catch (error) {
      console.warn('A transport for Askwell’s tools failed:', error);
    }
    if (use.host && !stop.aborted) {
      connect(use.host);
      stop.addEventListener('abort', () => leave(use));
      return;
    }
    leave(use);
    if (stop.aborted) return;
  }
}
