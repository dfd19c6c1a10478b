export function isPostgresUrl(databaseUrl: string): boolean {
  return /^postgres(ql)?:\/\//i.test(databaseUrl);
}

/** Names the database in a message, without the parts that may hold a password. */
export function describePostgres(databaseUrl: string): string {
  const url = URL.parse(databaseUrl);
  // With an unescaped "/", "?" or "#" in a password, its pieces pass for the host and the path.
  if (!url || `${url.pathname}${url.search}${url.hash}`.includes('@')) return 'the PostgreSQL database';
  return `the PostgreSQL database ${url.host}${url.pathname}`;
}
