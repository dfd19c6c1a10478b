import type { Site } from '../config/site.ts';
import type { Addressing } from '../config/urls.ts';
import type { Services } from '../services/services.ts';

/** A command that sends has no catalogue. */
export interface DeliveryServices
  extends Pick<Services, 'store' | 'settings' | 'log'>, Partial<Pick<Services, 'catalogue'>> {
  site: Addressing & Pick<Site, 'origin' | 'devOrigin'>;
}
