import { execFileSync } from 'node:child_process';
import { Cron } from 'croner';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { handOver } from '.';
import { makePlan } from '../plan';
import { anyInputs, CONTEXT } from '../plans.test-support';
import { EVERY_SETTING, inputsWith, loneOptions, optionNamed, SUBJECT } from './options.test-support';

const LABEL = /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/;
const SYNCHRONOUS = 'PostgreSQL, 2 synchronous standbys across zones';
const DISTANT = 'PostgreSQL, 1 asynchronous standby across regions';

/** As Kubernetes reads them. */
const documentsOf = (handouts) =>
  handouts
    .filter(({ language }) => language === 'yaml')
    .flatMap(({ text }) => parseAllDocuments(text, { version: '1.1' }).map((each) => each.toJS()));

function written(names, { workload = {}, site = {}, interval = undefined, basis = 'fresh' } = {}) {
  const inputs = inputsWith({ engine: 'postgresql', ...workload }, site);
  const handouts = handOver({ ...optionNamed(inputs, names, interval), basis }, inputs, SUBJECT);
  return {
    handouts,
    notes: handouts[0].notes.join('\n'),
    kind: (kind) => documentsOf(handouts).find((each) => each.kind === kind),
    text: (title) => handouts.find((each) => each.title === title).text,
  };
}

test('every usable block of every engine and provider gives a handout', () => {
  const kinds = new Set();
  const scripts = new Set<string>();
  for (const inputs of EVERY_SETTING) {
    for (const option of loneOptions(inputs)) {
      const handouts = handOver(option, inputs, SUBJECT);
      kinds.add(option.blocks[0].recipe.kind);
      expect(handouts[0], option.name).toMatchObject({ block: option.blocks[0].name, alternative: false });
      for (const { text, notes, language } of handouts) {
        expect(text + notes.join(), option.name).not.toMatch(/undefined|NaN|\[object|: null/);
        if (language === 'shell') scripts.add(text);
      }
    }
  }
  expect(kinds.size).toBe(13);
  for (const input of scripts) execFileSync('bash', ['-n'], { input });
}, 60_000);

test('in any plan, each block is handed over, and no two files share a name', () => {
  fc.assert(
    fc.property(anyInputs, (inputs) => {
      for (const option of makePlan(inputs, CONTEXT).options) {
        const handouts = handOver(option, inputs, SUBJECT);
        const covered = handouts
          .filter((each) => !each.alternative)
          .flatMap(({ block }) => block.split(' + '));
        expect(new Set(covered)).toEqual(new Set(option.blocks.map(({ name }) => name)));
        expect(new Set(handouts.map(({ filename }) => filename)).size).toBe(handouts.length);
      }
    }),
    { seed: 4, numRuns: 60 },
  );
}, 60_000);

test.each([
  'Orders DB',
  'no',
  '1e3',
  '0o14',
  '注文',
  '',
  'a'.repeat(300),
  "x'\nkind: Secret\n$(id)",
  'Café.v2-',
])('the name %j becomes a valid one', (name) => {
  const inputs = inputsWith({ engine: 'postgresql', canChangeApplication: true }, { provider: 'gcp' });
  const handouts = loneOptions(inputs).flatMap((option) =>
    handOver(option, inputs, { name, namespace: name }),
  );
  for (const { metadata } of documentsOf(handouts).filter((each) => each.kind)) {
    expect(metadata.name).toMatch(LABEL);
    expect(metadata.namespace ?? 'none').toMatch(LABEL);
  }
  for (const { text, filename } of handouts) {
    expect(text).not.toContain('$(id)');
    expect(filename).toMatch(/^[a-z][a-z0-9-]*\.[a-z]+$/);
  }
});

describe('Velero', () => {
  test.each([2, 15, 60, 180, 1440])('a cron schedule fires every %i minutes, evenly', (minutes) => {
    const { schedule } = written(['EBS snapshots'], { interval: minutes * 60 }).kind('Schedule').spec;
    const runs = new Cron(schedule.replace('CRON_TZ=UTC ', ''), { timezone: 'UTC' }).nextRuns(
      40,
      new Date(0),
    );
    expect(new Set(runs.slice(1).map((run, index) => (+run - +runs[index]) / 60_000))).toEqual(
      new Set([minutes]),
    );
  });

  test('an uneven interval uses @every, and 27 restore points last 27 intervals', () => {
    expect(written(['EBS snapshots'], { interval: 57 * 60 }).kind('Schedule').spec).toMatchObject({
      schedule: '@every 56m30s',
      template: {
        ttl: '25h39m',
        includedNamespaces: ['shop'],
        snapshotVolumes: true,
        snapshotMoveData: false,
      },
    });
  });

  test('an export moves the data, from a snapshot or else from files', () => {
    const template = (site) =>
      written(['Velero exports to a bucket'], { site }).kind('Schedule').spec.template;
    expect(template({})).toMatchObject({ snapshotMoveData: true, defaultVolumesToFsBackup: false });
    expect(template({ provider: 'on-prem' })).toMatchObject({
      snapshotMoveData: false,
      defaultVolumesToFsBackup: true,
    });
  });

  test('a copy in another region comes from the snapshot class, or is said to be missing', () => {
    const google = written(['Google standard snapshots, copied to another region'], {
      site: { provider: 'gcp' },
    });
    const { metadata, parameters } = google.kind('VolumeSnapshotClass');
    expect(parameters).toHaveProperty('storage-locations');
    expect(Object.values(google.kind('Schedule').metadata.annotations)).toEqual([metadata.name]);
    expect(written(['EBS snapshots, copied to another region']).notes).toContain('CopySnapshot');
  });
});

test('whatever is locked either sets the lock or says how to', () => {
  for (const inputs of EVERY_SETTING) {
    for (const option of loneOptions(inputs).filter(({ blocks }) => blocks[0].locked)) {
      const [{ text, notes }] = handOver(option, inputs, SUBJECT);
      expect(text + notes.join(), option.name).toMatch(/protectionPeriod: 48h|sets no lock.* 2 days/);
    }
  }
}, 60_000);

describe('Kasten', () => {
  const site = { installed: ['Kasten'] };

  test('retention counts restore points', () => {
    expect(written(['EBS snapshots'], { site, interval: 900 }).kind('Policy').spec).toMatchObject({
      frequency: '@hourly',
      subFrequency: { minutes: [0, 15, 30, 45] },
      retention: { hourly: 97 },
    });
  });

  test('an export holds volume data, and runs as often as the snapshot', () => {
    const { spec } = written(['Kasten exports to a bucket'], { site, interval: 6 * 3600 }).kind('Policy');
    expect(spec).toMatchObject({ frequency: '@daily', subFrequency: { hours: [0, 6, 12, 18] } });
    expect(spec.actions[1]).toMatchObject({
      exportParameters: { frequency: '@daily', exportData: { enabled: true } },
      retention: { daily: 5 },
    });
  });
});

describe('PostgreSQL', () => {
  test.each([
    [[], 'Patroni config'],
    [['CloudNativePG'], 'CloudNativePG cluster'],
    [['Crunchy'], 'Crunchy cluster'],
  ])('with %j installed, only the %s is no alternative', (installed, title) => {
    const { handouts } = written([SYNCHRONOUS], { site: { installed } });
    expect(handouts.map((each) => each.alternative)).toEqual([false, true, true, true]);
    expect(handouts[0].title).toBe(title);
  });

  test('standbys and the archive share one cluster, strict and across zones, in every product', () => {
    const { kind, text } = written([SYNCHRONOUS, 'WAL archiving to a bucket'], { interval: 840 });
    const parameters = { synchronous_commit: 'on', archive_timeout: '840s' };
    const strict = { synchronous_mode: true, synchronous_mode_strict: true, postgresql: { parameters } };
    const topologyKey = 'topology.kubernetes.io/zone';
    expect(kind('Cluster').spec).toMatchObject({
      instances: 3,
      affinity: { podAntiAffinityType: 'required', topologyKey },
      postgresql: {
        synchronous: { number: 1, dataDurability: 'required', failoverQuorum: true },
        parameters,
      },
      plugins: [{ isWALArchiver: true, parameters: { barmanObjectName: kind('ObjectStore').metadata.name } }],
    });
    expect(kind('ScheduledBackup').spec.schedule.split(' ')).toHaveLength(6);
    expect(kind('PostgresCluster').spec).toMatchObject({
      instances: [
        {
          replicas: 3,
          affinity: {
            podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey }] },
          },
        },
      ],
      patroni: { dynamicConfiguration: strict },
      backups: { pgbackrest: { repos: [{ schedules: { full: '0 0 * * *' } }] } },
    });
    expect(parse(text('Patroni config'), { version: '1.1' })).toMatchObject(strict);
  });

  test('a standby in another region is never one that a commit may wait for', () => {
    const { kind, text } = written([SYNCHRONOUS, DISTANT]);
    expect(kind('Cluster').spec.instances).toBe(3);
    expect(text('PostgreSQL settings')).toContain("'ANY 1 (standby_1, standby_2)'");
    expect(text('Patroni config for the other region')).toContain('standby_cluster');
  });

  test.each([DISTANT, 'PostgreSQL, 1 asynchronous standby across zones', 'WAL archiving to a bucket'])(
    "adding %s leaves today's synchronous commit alone",
    (name) => {
      for (const { text } of written([name], { basis: 'addition' }).handouts)
        expect(text).not.toContain('synchronous');
    },
  );

  test("the cluster goes on the option's new storage", () => {
    const { kind } = written(['Ceph, 3 replicas across zones', 'WAL archiving to a bucket']);
    expect(kind('Cluster').spec.storage.storageClass).toBe(kind('StorageClass').metadata.name);
  });
});

describe('storage', () => {
  test('LINSTOR keeps replicas apart, and is asynchronous only across regions', () => {
    const { kind } = written(['DRBD protocol C across zones and A across regions']);
    expect(kind('StorageClass').parameters).toMatchObject({
      'linstor.csi.linbit.com/placementCount': '3',
      'linstor.csi.linbit.com/replicasOnDifferent': 'topology.kubernetes.io/zone',
      'linstor.csi.linbit.com/xReplicasOnDifferent': 'topology.kubernetes.io/region: 2\n',
    });
    expect(kind('LinstorNodeConnection').spec).toEqual({
      selector: [{ matchLabels: [{ key: 'topology.kubernetes.io/region', op: 'NotSame' }] }],
      properties: [{ name: 'DrbdOptions/Net/protocol', value: 'A' }],
    });
  });

  test('Portworx moves volumes on a schedule only for Async DR', () => {
    const async = written(['Portworx Async DR'], { interval: 1500 });
    expect(async.kind('SchedulePolicy').policy.interval.intervalMinutes).toBe(25);
    expect(async.kind('MigrationSchedule').spec.template.spec.includeVolumes).toBe(true);
    const metro = written(['Portworx Metro DR across zones']);
    expect(metro.kind('StorageClass').parameters.repl).toBe('2');
    expect(metro.kind('MigrationSchedule').spec.template.spec.includeVolumes).toBe(false);
  });

  test('a Rook pool spans zones, and is mirrored at the planned interval', () => {
    const { kind } = written(['Ceph, 3 replicas across zones, with RBD mirroring'], { interval: 600 });
    expect(kind('CephBlockPool').spec).toMatchObject({
      failureDomain: 'zone',
      replicated: { size: 3 },
      parameters: { min_size: '2' },
    });
    expect(kind('VolumeReplicationClass').spec.parameters.schedulingInterval).toBe('10m');
  });
});

test('a Kafka topic outlasts the daily backups that it is replayed onto', () => {
  const { kind } = written(['Write to Kafka first, with a daily backup'], {
    workload: { canChangeApplication: true },
  });
  expect(kind('Schedule').spec.template.ttl).toBe('48h');
  expect(kind('KafkaTopic').spec).toMatchObject({
    replicas: 3,
    config: { 'min.insync.replicas': 2, 'retention.ms': 72 * 3_600_000 },
  });
});
