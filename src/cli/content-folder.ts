export const CONTENT_FOLDER = 'content/surveys';
