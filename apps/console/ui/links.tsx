import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { claimPath, hostPath } from '../data/url.js';

interface Named {
  id: string;
  name: string;
}

export function HostLink({ id, name }: Named): ReactNode {
  return <Link href={hostPath(id)}>{name}</Link>;
}

export function ClaimLink({ id, name }: Named): ReactNode {
  return <Link href={claimPath(id)}>{name}</Link>;
}
