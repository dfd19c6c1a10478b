import { escapeXml } from './text.ts';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const MEDIA_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

export const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const NAMESPACE = `${SCHEMAS}/spreadsheetml/2006/main`;

/** Places in `cellXfs` below. Only a workbook for a person has those after `text`. */
export const STYLE = { plain: 0, heading: 1, text: 2, question: 3, date: 4, datetime: 5, link: 6 };

const FONT = '<sz val="12"/><name val="Calibri"/><family val="2"/>';
const FONTS = [`<font>${FONT}</font>`, `<font><b/>${FONT}</font>`];
const LINK_FONT =
  '<font><u/><sz val="12"/><color rgb="FF0B57D0"/><name val="Calibri"/><family val="2"/></font>';

/** Format 49 is Excel's Text. */
const FORMATS = [
  '<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>',
  '<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>',
  '<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>',
];
const PERSON_FORMATS = [
  '<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>',
  '<xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>',
  '<xf numFmtId="165" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>',
  '<xf numFmtId="0" fontId="2" fillId="0" borderId="0" xfId="0" applyFont="1"/>',
];
const DATE_CODES = ['yyyy\\-mm\\-dd', 'yyyy\\-mm\\-dd\\ hh:mm'];
/** Those below it are Excel's own. */
const FIRST_FORMAT_ID = 164;

/** The style of the first of a workbook's codes for numbers. The others follow it. */
export function firstNumberStyle(isForPerson: boolean): number {
  return FORMATS.length + (isForPerson ? PERSON_FORMATS.length : 0);
}

function styleSheet(isForPerson: boolean, codes: string[]): string {
  const fonts = isForPerson ? [...FONTS, LINK_FONT] : FONTS;
  const dates = isForPerson ? DATE_CODES : [];
  const declared = [...dates, ...codes].map(
    (code, index) => `<numFmt numFmtId="${FIRST_FORMAT_ID + index}" formatCode="${escapeXml(code)}"/>`,
  );
  const numbers = codes.map(
    (_, index) =>
      `<xf numFmtId="${FIRST_FORMAT_ID + dates.length + index}" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>`,
  );
  const formats = [...FORMATS, ...(isForPerson ? PERSON_FORMATS : []), ...numbers];
  const declarations = `<numFmts count="${declared.length}">${declared.join('')}</numFmts>`;
  return `<styleSheet xmlns="${NAMESPACE}">${declared.length > 0 ? declarations : ''}
<fonts count="${fonts.length}">${fonts.join('')}</fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="${formats.length}">
${formats.join('\n')}
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;
}

export function sheetPath(index: number): string {
  return `xl/worksheets/sheet${index + 1}.xml`;
}

function relationships(targets: { type: string; path: string }[], folder = ''): string {
  const items = targets.map(
    ({ type, path }, index) =>
      `<Relationship Id="rId${index + 1}" Type="${RELATIONSHIPS}/${type}" Target="${path.slice(folder.length)}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${items.join('')}</Relationships>`;
}

function contentTypes(parts: { type: string; path: string }[]): string {
  const items = parts.map(
    ({ type, path }) => `<Override PartName="/${path}" ContentType="${MEDIA_TYPE}.${type}+xml"/>`,
  );
  return `<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
${items.join('')}</Types>`;
}

function workbook(names: string[]): string {
  const sheets = names.map(
    (name, index) => `<sheet name="${escapeXml(name)}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`,
  );
  return `<workbook xmlns="${NAMESPACE}" xmlns:r="${RELATIONSHIPS}">
<bookViews><workbookView/></bookViews><sheets>${sheets.join('')}</sheets></workbook>`;
}

/** The XML of all that a workbook with sheets of these names has besides them, by its path. */
export function framingParts(names: string[], isForPerson: boolean, codes: string[]): Record<string, string> {
  const book = 'xl/workbook.xml';
  const styles = { type: 'styles', path: 'xl/styles.xml' };
  const inner = [...names.map((_, index) => ({ type: 'worksheet', path: sheetPath(index) })), styles];
  return {
    '[Content_Types].xml': contentTypes([{ type: 'sheet.main', path: book }, ...inner]),
    '_rels/.rels': relationships([{ type: 'officeDocument', path: book }]),
    [book]: workbook(names),
    'xl/_rels/workbook.xml.rels': relationships(inner, 'xl/'),
    [styles.path]: styleSheet(isForPerson, codes),
  };
}
