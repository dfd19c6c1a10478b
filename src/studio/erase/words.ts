export const KEPT_ELSEWHERE =
  'The log of erasures records that you did this, but not what it held. Backups, exports, sent mail and the receivers of webhooks keep their own copies.';
