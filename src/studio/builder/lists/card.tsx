/** A list's file, on its question's card. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Path } from '../../../editing/document/index.ts';
import { counted } from '../../../i18n/counted.ts';
import type { FileKind } from '../../../syntax/readers/control.ts';
import { UploadFault, useUploader } from '../files/uploader.tsx';
import { announce, edit, getState } from '../state.ts';
import { Button } from '../ui/button.tsx';
import { Icon } from '../ui/icon.tsx';
import { valueAt } from '../values.ts';
import { columnsOf, useColumns } from './columns.ts';
import { likelyColumns, sourceOf, usingFile } from './source.ts';

export function UseFile({ path, kind, label }: { path: Path; kind: FileKind; label: string }): VNode {
  const [fault, setFault] = useState<string>();
  const fieldNow = (): unknown => valueAt(getState().value, path);

  async function use(file: string, ownName: string): Promise<void> {
    const key = valueAt(fieldNow(), ['key']);
    const { columns, rows, fault: unreadable } = await columnsOf(file);
    if (unreadable) throw new Error(`${ownName} ${unreadable}`);
    if (valueAt(fieldNow(), ['key']) !== key)
      throw new Error('The question has moved. Choose the file again.');
    edit(usingFile(fieldNow(), path, { file, ...likelyColumns(columns) }));
    announce(`The options now come from ${ownName}, which has ${counted(rows, 'row')}.`);
  }

  const uploader = useUploader(kind, ([file]) => {
    setFault(undefined);
    use(file!.name, file!.ownName).catch((error: unknown) => setFault((error as Error).message));
  });
  return (
    <>
      <Button label={label} icon="list" kind="quiet" onClick={uploader.choose} />
      {uploader.parts}
      <UploadFault words={uploader.fault ?? fault} />
    </>
  );
}

/** `from` is the question's `optionsFrom`, as it is written. */
export function ListSketch({ from }: { from: unknown }): VNode {
  const [file, heading] = sourceOf(from);
  const rows = useColumns(file, heading)?.rows;
  return (
    <div class="b-box">
      <Icon name="list" />
      Searches {file.split('/').at(-1) || 'a file'}
      {rows ? `, ${counted(rows, 'row')}` : ''}
    </div>
  );
}
