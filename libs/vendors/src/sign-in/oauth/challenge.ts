export interface Challenge {
  resourceMetadataUrl?: URL;
  scope?: string;
  error?: string;
}

/** A parameter, or else a scheme. Quoted text is taken whole, so nothing in it passes for either. */
const PART = /([^\s,="]+)(?:\s*=\s*(?:"((?:[^"\\]|\\.)*)"?|([^\s,]*)))?/g;

/** Reads the Bearer challenge of a WWW-Authenticate header, wherever it stands among others. */
export function readChallenge(header: string | null | undefined): Challenge {
  const params = new Map<string, string | undefined>();
  let isBearer = false;
  for (const { 1: name = '', 2: quoted, 3: bare, index, input } of (header ?? '').matchAll(PART)) {
    const value = quoted?.replace(/\\(.)/g, '$1') ?? bare;
    const key = name.toLowerCase();
    // Only a comma starts another challenge: some vendors leave a description unquoted.
    if (value === undefined && /(^|,)\s*$/.test(input.slice(Math.max(0, index - 16), index)))
      isBearer = key === 'bearer';
    else if (isBearer && !params.has(key))
      params.set(key, value?.replace(/[^\x21-\x7e]+/g, ' ') || undefined);
  }
  return {
    resourceMetadataUrl: URL.parse(params.get('resource_metadata') ?? '') ?? undefined,
    scope: params.get('scope'),
    error: params.get('error'),
  };
}

/** Asks for the tools with no token. Some servers allow a handshake to anyone, but few a listing. */
export async function provokeChallenge(fetcher: typeof fetch, url: string): Promise<Challenge> {
  const reply = await fetcher(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 0, method: 'tools/list', params: {} }),
  });
  // A server on the old SSE transport takes only GET here. If it wants no token, it never ends.
  const challenged = [404, 405].includes(reply.status)
    ? await fetcher(url, {
        headers: { accept: 'text/event-stream' },
        signal: AbortSignal.timeout(5000),
      }).catch(() => reply)
    : reply;
  return readChallenge(challenged.headers.get('www-authenticate'));
}
