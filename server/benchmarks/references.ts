import type { Reference } from './views';

const VEEAM = { publisher: 'Veeam', title: 'The Cost of Zero RPO on Kubernetes', url: null };

/** Other people's results on other people's hardware: something to read one's own against. */
export const REFERENCES: Reference[] = [
  {
    id: 'ebs-snapshots',
    title: 'Frequent snapshots on EBS',
    tools: ['pgbench'],
    source: VEEAM,
    setUp: 'pgbench for two hours, with 100 clients at scale 100, on EKS with Kasten.',
    rows: [
      { label: 'No snapshots', figure: '825.64 tps' },
      { label: 'Every 5 min', figure: '810.56 tps', change: 810.56 / 825.64 - 1 },
      { label: 'Every 15 min', figure: '823.97 tps', change: 823.97 / 825.64 - 1 },
    ],
    caveat: 'One run each, so differences this small may be noise.',
  },
  {
    id: 'stretched-drbd',
    title: 'DRBD stretched over two sites',
    tools: ['sysbench'],
    source: {
      publisher: 'LINSTOR community',
      title: 'Quick DR & HA through new x-replicas-on-different feature',
      url: null,
    },
    setUp: '100,000 write-only sysbench transactions on MariaDB, with 64 threads.',
    rows: [
      { label: 'Two local replicas', figure: '19.85 s' },
      { label: 'Four over two sites, protocol C', figure: '31.41 s', change: 19.85 / 31.41 - 1 },
      { label: 'Four over two sites, protocol A', figure: '27.38 s', change: 19.85 / 27.38 - 1 },
    ],
    caveat:
      'The changes are in throughput. One run of each is printed, and the number of replicas changes with the protocol.',
  },
  {
    id: 'synchronous-commit',
    title: "PostgreSQL's synchronous_commit",
    tools: ['pgbench'],
    source: VEEAM,
    setUp: 'An earlier pgbench test that the article reports.',
    rows: [{ label: 'off against remote_apply', figure: 'Over twice the throughput' }],
    caveat: 'Second hand, with no round trip given.',
  },
  {
    id: 'portworx-gp2',
    title: 'Portworx against gp2, as workloads are added',
    tools: ['fio', 'kubestr'],
    source: VEEAM,
    setUp: 'Kubestr on EKS, with Portworx 2.8 on three of seven nodes.',
    rows: [
      { label: '3 workloads', figure: 'Portworx reads faster' },
      { label: '6 workloads', figure: "Portworx's reads halve" },
      { label: '12 workloads', figure: 'gp2 reads faster' },
      { label: 'Writes', figure: 'gp2 is faster throughout' },
    ],
    caveat: 'Beyond three, workloads no longer ran on the nodes that held their data.',
  },
  {
    id: 'local-volumes',
    title: 'Local volumes against replicated ones',
    tools: ['fio', 'dbench', 'bonnie++'],
    source: {
      publisher: '2ndQuadrant',
      title: 'Local Persistent Volumes and PostgreSQL usage in Kubernetes',
      url: null,
    },
    setUp: 'Sequential read and write.',
    rows: [
      { label: 'Bare metal', figure: '1,000 / 500 MB/s' },
      { label: 'OpenEBS Local PV', figure: '964 / 496 MB/s' },
      { label: 'OpenEBS cStor', figure: '54 / 54 MB/s' },
    ],
    caveat: 'The author suspects that cStor was badly tuned.',
  },
  {
    id: 'ceph-zones',
    title: 'PostgreSQL on three-way Ceph',
    tools: ['sysbench'],
    source: {
      publisher: 'Red Hat and Crunchy Data',
      title: 'Crunchy Data PostgreSQL and Red Hat OpenShift Data Foundation',
      url: null,
    },
    setUp: 'OpenShift Data Foundation. One zone and three zones performed alike.',
    rows: [
      { label: '3 storage nodes', figure: '42.6 tps; a node reboot pauses I/O for 10 s' },
      { label: '9 storage nodes', figure: '109.18 tps; a node reboot pauses I/O for 2 s' },
    ],
    caveat: "A vendor's own test.",
  },
  {
    id: 'yugabytedb-failure',
    title: 'YugabyteDB through a node failure',
    tools: ['pgbench', 'ysql_bench'],
    source: {
      publisher: 'YugabyteDB, on DEV',
      title: 'YugabyteDB Recovery Time Objective (RTO) with PgBench',
      url: null,
    },
    setUp: 'pgbench with a latency limit, through an infrastructure failure.',
    rows: [
      { label: 'Over 15 s', figure: '4 of 31,765 transactions' },
      { label: 'Over 16 s, in a second run', figure: '0 of 31,462 transactions' },
    ],
    caveat: 'The 15 s is a timeout that can be tuned.',
  },
];
