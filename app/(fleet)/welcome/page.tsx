import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { WelcomeScreen } from '@/components/welcome/welcome-screen';

export const metadata: Metadata = { title: 'Welcome' };

export default function WelcomePage(): ReactNode {
  return <WelcomeScreen />;
}
