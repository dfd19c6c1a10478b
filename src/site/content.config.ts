import { surveyCollection } from 'askwell/loader';

export const collections = { surveys: surveyCollection() };
