import clsx from 'clsx';
import { LoaderCircle } from 'lucide-react';
import Link from 'next/link';
import type { ComponentProps, ReactNode } from 'react';

const VARIANTS = {
  primary: 'border-transparent bg-ink text-surface hover:bg-ink/85',
  plain: 'border-edge bg-surface hover:bg-subtle',
  ghost: 'border-transparent text-muted hover:bg-subtle hover:text-ink',
  danger: 'border-bad/40 bg-surface text-bad hover:bg-bad/8',
};
type Variant = keyof typeof VARIANTS;

const SHAPE =
  'inline-flex h-8 shrink-0 items-center justify-center gap-1.5 rounded-md border font-medium whitespace-nowrap transition-colors disabled:pointer-events-none disabled:opacity-50 [&_svg]:size-3.5';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: Variant;
  busy?: boolean;
}

export function Button({
  variant = 'plain',
  busy,
  disabled,
  className,
  children,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      disabled={disabled || busy}
      className={clsx(SHAPE, 'px-3', VARIANTS[variant], className)}
      {...rest}
    >
      {busy && <LoaderCircle className="motion-safe:animate-spin" />}
      {children}
    </button>
  );
}

export function IconButton({
  label,
  className,
  ...rest
}: ComponentProps<'button'> & { label: string }): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(SHAPE, 'w-8', VARIANTS.ghost, className)}
      {...rest}
    />
  );
}

export function ButtonLink({
  variant = 'plain',
  className,
  ...rest
}: ComponentProps<typeof Link> & { variant?: Variant }): ReactNode {
  return <Link className={clsx(SHAPE, 'px-3', VARIANTS[variant], className)} {...rest} />;
}
