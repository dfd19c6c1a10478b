import { questionKeys, type DefinitionOf } from '../../syntax/readers/field-keys.ts';

const { autocomplete, ...keys } = questionKeys;

export const location: DefinitionOf<'location'> = {
  description: 'A point on the map, from the device or typed: `{ lat, lng, accuracy }`.',
  card: {
    name: 'Location',
    description: 'A point on the map, from the device or typed.',
    category: 'Numbers and dates',
    icon: 'M12 21c-4-4-7-7.5-7-11a7 7 0 0 1 14 0c0 3.5-3 7-7 11zM12 7.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z',
    starter: { label: 'Where is it?' },
  },
  synonyms: ['geopoint', 'geolocation', 'gps', 'coordinates'],
  keys,
};
