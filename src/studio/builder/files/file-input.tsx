import type { TargetedDragEvent, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { isAddress } from '../../../engine/referred.ts';
import { megabytes } from '../../../syntax/readers/sizes.ts';
import { useFault, write, writeTyped, type ControlProps } from '../settings/context.ts';
import { Fold, Group } from '../settings/frame.tsx';
import { scalarOf } from '../settings/written.ts';
import { announce, pageData } from '../state.ts';
import { Button } from '../ui/button.tsx';
import { Icon } from '../ui/icon.tsx';
import { TextInput } from '../ui/text-input.tsx';
import { fileUrl, Thumbnail } from './thumbnail.tsx';
import { UploadFault, useUploader } from './uploader.tsx';

/** Uploads, replaces and removes the list or the picture that a key names. */
export function FileInput({ at, control, label, hint, hideLabel }: ControlProps<'file'>): VNode {
  const { noun, isPicture, maxBytes, extensions } = control;
  const name = scalarOf(at.value);
  const box = useRef<HTMLDivElement>(null);
  const [isOver, setOver] = useState(false);
  const uploader = useUploader(control, ([file]) => {
    write(at, file!.name);
    announce(`Uploaded ${file!.ownName}.`);
  });

  function onDrag(event: TargetedDragEvent<HTMLElement>): void {
    if (pageData.isReadOnly || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    setOver(event.type === 'dragover');
    if (event.type === 'drop') uploader.send([...event.dataTransfer.files].slice(0, 1));
  }

  function remove(): void {
    // This button is about to go.
    box.current!.querySelector('button')!.focus();
    write(at, undefined);
    announce(`Removed the ${noun}.`);
  }

  const formats = isPicture ? 'PNG, JPEG, WebP, AVIF, GIF or SVG' : `A ${extensions.join(' or ')} file`;
  return (
    <Group label={label} hint={hint} hideLabel={hideLabel} fault={useFault(at.path)}>
      <div
        ref={box}
        class="f-file"
        data-over={isOver || undefined}
        onDragOver={onDrag}
        onDragLeave={onDrag}
        onDrop={onDrag}
      >
        {isPicture ? (
          <Thumbnail name={name} />
        ) : (
          <span class="f-thumbnail">
            <Icon name="list" />
          </span>
        )}
        <p class={name ? undefined : 'b-hint'} dir="auto">
          {name === '' ? (
            `${formats}, up to ${megabytes(maxBytes)}`
          ) : isAddress(name) ? (
            name
          ) : (
            <a href={fileUrl(name)} download={name.split('/').at(-1)}>
              {name.split('/').at(-1)}
            </a>
          )}
        </p>
        {!pageData.isReadOnly && (
          <span>
            <Button label={name ? `Replace the ${noun}` : `Upload a ${noun}`} onClick={uploader.choose} />
            {name && <Button label={`Remove the ${noun}`} icon="trash" iconOnly onClick={remove} />}
          </span>
        )}
      </div>
      {uploader.parts}
      <UploadFault words={uploader.fault} />
      <Fold title={isPicture ? 'Or type its address' : 'Or type its name'} class="f-typed">
        <TextInput
          label={isPicture ? 'Address or file name' : 'File name'}
          hint={
            isPicture
              ? 'An address that starts with https://, a path of the site, or a file that the form has.'
              : 'Of a file that the form has, or has had.'
          }
          isCode
          value={name}
          onCommit={(typed) => writeTyped(at, typed.trim())}
        />
      </Fold>
    </Group>
  );
}
