import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { REPOSITORY } from '../programs';
import { pathOf, readManifests, type Manifest } from './kubernetes';

const AGENTS = path.join(REPOSITORY, 'agents');
/** `sourcetest.Now`, at which golden tests read the fixtures. */
const WRITTEN_FOR = Date.parse('2026-03-02T10:00:00Z');
const TIME = /^20\d\d-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z$/;

function yamlIn(...folders: string[]): string[] {
  const folder = path.join(AGENTS, 'internal', 'source', ...folders);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith('.yaml')).map((name) => path.join(folder, name));
}

/** The agent's sources that have Kubernetes objects as fixtures. */
export function sourcesWithFixtures(): string[] {
  const list = readFileSync(path.join(AGENTS, 'cmd', 'highwater-agent', 'sources.go'), 'utf8');
  return [...list.matchAll(/internal\/source\/(\w+)"/g)]
    .map(([, name = '']) => name)
    .filter((name) => yamlIn(name, 'testdata').length > 0);
}

/** Each case on top of its source's base, with its times moved so that it is as old now as in its golden test. */
export function casesOf(source: string): { name: string; objects: Manifest[] }[] {
  const shift = Math.floor((Date.now() - WRITTEN_FOR) / 1000) * 1000;
  const prepare = (key: string, value: unknown): unknown => {
    // The agent must not probe an address that a fixture made up.
    if (key === 'podIP' || key === 'podIPs') return undefined;
    if (key === 'creationTime' && typeof value === 'number' && value > 1e18) return value + shift * 1e6;
    if (typeof value !== 'string' || !TIME.test(value) || Number.isNaN(Date.parse(value))) return value;
    return new Date(Date.parse(value) + shift).toISOString().replace('.000', '');
  };
  const base = yamlIn(source, 'testdata', 'base').flatMap(readManifests);
  return yamlIn(source, 'testdata').map((file) => {
    const latest = new Map([...base, ...readManifests(file)].map((each) => [pathOf(each), each]));
    const objects = JSON.parse(JSON.stringify([...latest.values()], prepare)) as Manifest[];
    return { name: path.basename(file), objects };
  });
}
