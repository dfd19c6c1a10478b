/** The name of the honeypot: a control that no person meets. No field's key can start with `_`. */
export const TRAP = '_website';
