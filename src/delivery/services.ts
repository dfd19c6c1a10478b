import type { Services } from '../services/services.ts';

export type DeliveryServices = Pick<Services, 'store' | 'settings' | 'log'> & { site: { base: string } };
