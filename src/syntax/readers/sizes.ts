/** The bytes in a size such as `2.5 MB`, `500k` or `1 MiB`; NaN for any other text. */
export function bytesIn(typed: string): number {
  const [, amount, prefix, binary] = /^(\d+(?:\.\d+)?) *(?:([kmg])(i)?b?|b|bytes)?$/i.exec(typed) ?? [];
  const power = prefix ? 'kmg'.indexOf(prefix.toLowerCase()) + 1 : 0;
  return Math.round(Number(amount) * (binary ? 1024 : 1000) ** power);
}

export function megabytes(bytes: number): string {
  return `${Number((bytes / 1e6).toFixed(1))} MB`;
}
