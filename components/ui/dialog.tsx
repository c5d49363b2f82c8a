'use client';

import clsx from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { IconButton } from './button';

interface DialogProps {
  title: string;
  description: string;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Open while mounted, so a form inside starts afresh each time. */
export function Dialog({ title, description, wide, onClose, children }: DialogProps): ReactNode {
  const [opener] = useState(() => globalThis.document?.activeElement);
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 overflow-y-auto bg-black/45 p-3 sm:py-[7vh]">
          <Primitive.Content
            // A stray click must not discard a form, or a token that is shown only once.
            onInteractOutside={(event) => event.preventDefault()}
            onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
            className={clsx(
              'relative mx-auto rounded-xl border bg-surface p-5 shadow-2xl outline-none',
              wide ? 'max-w-2xl' : 'max-w-lg',
            )}
          >
            <Primitive.Title className="pr-8 text-base font-semibold">{title}</Primitive.Title>
            <Primitive.Description className="mb-4 text-muted">{description}</Primitive.Description>
            {children}
            <Primitive.Close asChild>
              <IconButton label="Close" className="absolute top-3 right-3">
                <X />
              </IconButton>
            </Primitive.Close>
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

export function DialogActions({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-wrap justify-end gap-2 pt-1">{children}</div>;
}
