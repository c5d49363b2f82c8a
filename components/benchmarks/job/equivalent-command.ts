import { parseAllDocuments } from 'yaml';
import { shellWord } from '@/components/clusters/agent-commands';

interface Job {
  spec: { template: { spec: { containers: { args: string[]; env: { name: string; value?: string }[] }[] } } };
}

/** Read back from the manifest, so that the two can't drift apart. Secrets are left to fill in. */
export function equivalentCommand(manifest: string): string {
  const job = parseAllDocuments(manifest, { version: '1.1' })[0]?.toJS() as Job;
  const { args = [], env = [] } = job.spec.template.spec.containers[0] ?? {};
  // A manifest doubles each dollar sign, which Kubernetes undoes.
  const word = (text: string): string => shellWord(text.replaceAll('$$', () => '$'));
  return [
    ...env.map(({ name, value = '...' }) => `${name}=${word(value)}`),
    ['highwater-agent', ...args.map(word)].join(' '),
  ].join(' \\\n');
}
