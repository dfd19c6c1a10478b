/** In English, for owners: "1 key", "1,200 submissions". */
export function counted(total: number, noun: string, plural = `${noun}s`): string {
  return `${total.toLocaleString('en')} ${total === 1 ? noun : plural}`;
}
