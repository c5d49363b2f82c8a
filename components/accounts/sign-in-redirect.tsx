'use client';

import { useEffect } from 'react';

/** Remembers the page, so that a shared link still leads there after signing in. */
export function leaveToSignIn(): void {
  const next = location.pathname + location.search;
  location.replace(next === '/' ? '/sign-in' : `/sign-in?${new URLSearchParams({ next })}`);
}

/** In the browser, because a layout on the server is not told which page was asked for. */
export function SignInRedirect(): null {
  useEffect(leaveToSignIn, []);
  return null;
}
