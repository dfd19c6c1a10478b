/** The slots of a message, each with its braces. */
export function slotsIn(message: string): string[] {
  return message.match(/{[^{}]*}/g) ?? [];
}
