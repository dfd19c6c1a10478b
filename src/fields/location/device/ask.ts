import { positionOf, type Position } from '../position.ts';

/** Why the device gave no position. */
export type NoPosition = 'insecure' | 'blocked' | 'refused' | 'unknown' | 'late';

/** From the moment of permission. A receiver that starts cold needs about this long. */
const TIMEOUT_MS = 30_000;

/** Only Chromium tells. Elsewhere a frame without the permission looks like a person who said no. */
function isBlockedByPolicy(): boolean {
  const { featurePolicy } = document as { featurePolicy?: { allowsFeature(name: string): boolean } };
  const isInForeignFrame = parent !== window && !frameElement;
  return featurePolicy ? !featurePolicy.allowsFeature('geolocation') : isInForeignFrame;
}

function causeOf(error: GeolocationPositionError): NoPosition {
  if (error.code === error.PERMISSION_DENIED) return isBlockedByPolicy() ? 'blocked' : 'refused';
  return error.code === error.TIMEOUT ? 'late' : 'unknown';
}

/** Six decimals are ten centimetres, which is finer than any phone. */
function rounded({ latitude, longitude, accuracy }: GeolocationCoordinates): Position {
  return positionOf(Number(latitude.toFixed(6)), Number(longitude.toFixed(6)), Math.ceil(accuracy));
}

/** It never settles while the browser's question to the person stays unanswered. */
export function askDevice(): Promise<Position | NoPosition> {
  return new Promise((resolve) => {
    const { geolocation } = navigator as Partial<Navigator>;
    if (!isSecureContext) resolve('insecure');
    else if (!geolocation) resolve('unknown');
    else
      geolocation.getCurrentPosition(
        ({ coords }) => resolve(rounded(coords)),
        (error) => resolve(causeOf(error)),
        { enableHighAccuracy: true, timeout: TIMEOUT_MS },
      );
  });
}
