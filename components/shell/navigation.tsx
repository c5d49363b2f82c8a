'use client';

import { Database, Gauge, Server, Settings, Timer } from 'lucide-react';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';

const SCREENS = [
  { href: '/', label: 'Overview', icon: Gauge },
  { href: '/workloads', label: 'Workloads', icon: Database },
  { href: '/benchmarks', label: 'Benchmarks', icon: Timer },
  { href: '/clusters', label: 'Clusters', icon: Server },
  { href: '/settings', label: 'Settings', icon: Settings },
];

const SETTINGS = [
  { href: '/settings/tiers', label: 'Tiers' },
  { href: '/settings/assumptions', label: 'Assumptions' },
];

function currentIf(pathname: string, href: string): 'page' | undefined {
  return pathname === href || pathname.startsWith(`${href}/`) ? 'page' : undefined;
}

export function Navigation(): ReactNode {
  const pathname = usePathname();
  return (
    <nav
      aria-label="Main"
      className="flex overflow-x-auto max-sm:justify-between sm:gap-0.5 max-lg:order-last max-lg:w-full lg:flex-1"
    >
      {SCREENS.map(({ href, label, icon: Icon }) => (
        <Link
          key={href}
          href={href}
          aria-current={currentIf(pathname, href)}
          className="flex h-8 shrink-0 items-center gap-2 rounded-md px-1.25 sm:px-2.5 font-medium text-muted -outline-offset-2 hover:text-ink aria-[current]:bg-subtle aria-[current]:text-ink"
        >
          <Icon className="size-4 max-sm:hidden" />
          {label}
        </Link>
      ))}
    </nav>
  );
}

export function SettingsTabs(): ReactNode {
  const pathname = usePathname();
  return (
    <nav aria-label="Settings" className="flex flex-wrap gap-x-5 border-b">
      {SETTINGS.map(({ href, label }) => (
        <Link
          key={href}
          href={href}
          aria-current={currentIf(pathname, href)}
          className="-mb-px border-b-2 border-transparent pb-2 font-medium text-muted hover:text-ink aria-[current]:border-ink aria-[current]:text-ink"
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
