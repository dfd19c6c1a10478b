/** A list's file, on its question's card. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Path } from '../../../editing/document/index.ts';
import { counted } from '../../../i18n/counted.ts';
import type { FileKind } from '../../../syntax/readers/control.ts';
import { UploadFault, useUploader } from '../files/uploader.tsx';
import { nameOf } from '../model/types.ts';
import { announce, edit, getState, useBuilder } from '../state.ts';
import { Button } from '../ui/button.tsx';
import { Icon } from '../ui/icon.tsx';
import { defaultLocale, valueAt } from '../values.ts';
import { columnsOf, useColumns } from './columns.ts';
import { likelyColumns, listsIn, sourceOf, usingFile } from './source.ts';

function shortName(file: string): string {
  return file.split('/').at(-1)!;
}

/** Uploads a list, or takes one that another question has. */
export function UseFile({ path, kind, label }: { path: Path; kind: FileKind; label: string }): VNode {
  const [fault, setFault] = useState<string>();
  const fieldNow = (): unknown => valueAt(getState().value, path);

  async function use(file: string, ownName: string): Promise<void> {
    const key = valueAt(fieldNow(), ['key']);
    const { columns, rows, fault: unreadable } = await columnsOf(file);
    if (unreadable) throw new Error(`${ownName} ${unreadable}`);
    if (valueAt(fieldNow(), ['key']) !== key)
      throw new Error('The question has moved. Choose the file again.');
    const wording = nameOf(fieldNow(), defaultLocale(getState().value));
    edit(usingFile(fieldNow(), path, { file, ...likelyColumns(columns, wording) }));
    announce(`The options now come from ${ownName}, which has ${counted(rows, 'row')}.`);
  }

  function tryUsing(file: string, ownName: string): void {
    setFault(undefined);
    use(file, ownName).catch((error: unknown) => setFault((error as Error).message));
  }

  const uploader = useUploader(kind, ([file]) => tryUsing(file!.name, file!.ownName));
  const uploaded = listsIn(useBuilder(({ value }) => value));
  return (
    <>
      <Button label={label} icon="list" kind="quiet" onClick={uploader.choose} />
      {uploaded.map((file) => (
        <Button
          key={file}
          label={`Use ${shortName(file)}`}
          icon="list"
          kind="quiet"
          onClick={() => tryUsing(file, shortName(file))}
        />
      ))}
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
      Searches {shortName(file) || 'a file'}
      {rows ? `, ${counted(rows, 'row')}` : ''}
    </div>
  );
}
