/** The pictures of a question's options, on its card. */
import type { VNode } from 'preact';
import type { FileKind } from '../../../syntax/readers/control.ts';
import { addPictured, type Place } from '../actions/options.ts';
import type { OptionList } from '../model/types.ts';
import { scalarOf } from '../settings/written.ts';
import { Button } from '../ui/button.tsx';
import { valueAt } from '../values.ts';
import { UploadFault, useUploader } from './uploader.tsx';

export function pictureKindOf({ settings }: OptionList): FileKind | undefined {
  const control = settings.find(({ name }) => name === 'image')?.control;
  return control?.kind === 'file' ? control : undefined;
}

export function pictureOf(option: unknown): string {
  return scalarOf(valueAt(option, ['image']));
}

/** `red-panda.jpg` gives "Red panda". */
function labelFrom(fileName: string): string {
  const words =
    fileName
      .replace(/\.\w+$/, '')
      .replace(/[-_\s]+/g, ' ')
      .trim()
      .normalize() || 'Picture';
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function AddPictures({ place, kind }: { place: Place; kind: FileKind }): VNode {
  const uploader = useUploader(
    kind,
    (files) =>
      addPictured(
        place,
        files.map(({ name, ownName }) => ({ label: labelFrom(ownName), image: name })),
      ),
    true,
  );
  return (
    <>
      <Button label="Add pictures" icon="picture" kind="quiet" onClick={uploader.choose} />
      {uploader.parts}
      <UploadFault words={uploader.fault} />
    </>
  );
}
