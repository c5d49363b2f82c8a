// Walks the ledger one second at a time. It must import nothing of the product.
import * as ledger from './ledger.test-support';
import type { Life, Promised, Setting } from './ledger.test-support';

const { HOUR, INTERVAL, lagOf, LIVES, REPORTS, SNAPSHOT_TAKES, TIER_VERSIONS, utc } = ledger;

const [MET, UNKNOWN, BREACHED, LOST] = [0, 1, 2, 3];
const SCENARIOS = ['zone', 'corruption'] as const;
/** A standing is carried through lost evidence, so the walk starts this far back. */
const LONGEST_BLINDNESS = 48 * HOUR;
const SUMMER_TIME = utc('03-29T01:00');

const iso = (time: number) => new Date(time * 1000).toISOString();
const noTime = () => ({ metSeconds: 0, breachedSeconds: 0, unknownSeconds: 0 });
type Times = ReturnType<typeof noTime>;

function count(times: Times, state: number): void {
  if (state === MET) times.metSeconds += 1;
  else if (state === UNKNOWN) times.unknownSeconds += 1;
  else times.breachedSeconds += 1;
}

function sum(all: Times[]) {
  const total = noTime();
  for (const times of all) for (const key of Object.keys(total) as (keyof Times)[]) total[key] += times[key];
  return total;
}

const lengthOf = (times: Times) => times.metSeconds + times.breachedSeconds + times.unknownSeconds;
const attained = (times: Times) => ({
  ...times,
  attainment: lengthOf(times) ? times.metSeconds / lengthOf(times) : null,
});

/** The seconds that were lived under one setting and one version of its promise. */
interface Era extends Promised {
  from: number;
  author: string | null;
  setting: Setting;
  times: Times;
}

function outcomeOf(eras: Era[]) {
  const judged = eras.filter(({ times }) => lengthOf(times) > 0);
  const verdicts = judged.map(({ objective }) => {
    const times = sum(judged.filter((era) => era.objective === objective).map((era) => era.times));
    if ((times.metSeconds + times.unknownSeconds) / lengthOf(times) < objective) return 'missed';
    return times.metSeconds / lengthOf(times) < objective ? 'unproven' : 'kept';
  });
  return (['missed', 'unproven', 'kept'] as const).find((each) => verdicts.includes(each)) ?? 'no-target';
}

function erasOf({ settings }: Life): Era[] {
  return settings.flatMap((setting, index): Era[] => {
    const { from, inTier, corruptionRpo } = setting;
    const until = settings[index + 1]?.from ?? Infinity;
    const own = { from, setting, author: null };
    if (!inTier)
      return [{ ...own, tier: null, objective: 0.999, rpo: { corruption: corruptionRpo }, times: noTime() }];
    return TIER_VERSIONS.filter((version) => version.from < until).map((version) => ({
      ...version,
      ...(version.from < from ? own : { setting }),
      times: noTime(),
    }));
  });
}

function walk(life: Life, from: number, until: number) {
  const { cuts, lag, deleted = Infinity, retired = Infinity } = life;
  const [reports, eras] = [REPORTS[life.cluster], erasOf(life)];
  const scenarios = SCENARIOS.map((scenario) => ({
    ...{ scenario, times: noTime(), totalLoss: false, state: MET },
    ...{ worst: null as number | null, target: undefined as number | undefined },
  }));
  const breaches: {
    from: number;
    until: number;
    peak: number | null;
    totalLoss: boolean;
    beganEarlier: boolean;
  }[] = [];
  const days = new Map<number, Times>();
  const lived = new Set<Era>();
  const other = { noTargetSeconds: 0, beforeMonitoringSeconds: 0, absentSeconds: 0 };
  let [report, cut, eraIndex, wasInBreach, day, today] = [-1, -1, -1, false, NaN, noTime()];

  for (let time = from - LONGEST_BLINDNESS; time < until; time += 1) {
    while (report + 1 < reports.length && reports[report + 1]! <= time) report += 1;
    while (cut + 1 < cuts.length && cuts[cut + 1]! + SNAPSHOT_TAKES <= time) cut += 1;
    while (eraIndex + 1 < eras.length && eras[eraIndex + 1]!.from <= time) eraIndex += 1;
    const inside = time >= from;
    if (eraIndex < 0 || time >= retired) {
      if (inside && report < 0) other.beforeMonitoringSeconds += 1;
      else if (inside) other.absentSeconds += 1;
      continue;
    }
    const era = eras[eraIndex]!;
    const blind = time >= deleted || time >= reports[report]! + 3 * INTERVAL;
    let [overall, peak] = [-1, -1];
    for (const each of scenarios) {
      const target = each.scenario === 'zone' ? era.rpo.zone : era.rpo.corruption;
      if (target === undefined) continue;
      const age = cut < 0 ? Infinity : time - cuts[cut]!;
      const replicated = lag !== undefined && each.scenario === 'zone';
      // The most that was at risk within this second, which is at one of its ends.
      const loss = replicated
        ? Math.max(Math.min(age, lagOf(lag, time)), Math.min(age + 1, lagOf(lag, time + 1)))
        : age + 1;
      if (blind) each.state = Math.max(each.state, UNKNOWN);
      else each.state = loss === Infinity ? LOST : loss > target ? BREACHED : MET;
      overall = Math.max(overall, each.state);
      if (!inside) continue;
      count(each.times, each.state);
      each.target = target;
      each.totalLoss ||= each.state === LOST;
      if (blind || loss === Infinity) continue;
      each.worst = Math.max(each.worst ?? 0, loss);
      if (each.state === BREACHED) peak = Math.max(peak, loss);
    }
    if (inside) {
      if (time === from || time === era.from) lived.add(era);
      const date = Math.floor((time + (time < SUMMER_TIME ? 1 : 2) * HOUR) / 86_400);
      if (date !== day) days.set((day = date), (today = noTime()));
      if (overall < 0) other.noTargetSeconds += 1;
      else {
        count(era.times, overall);
        count(today, overall);
      }
      if (overall >= BREACHED) {
        if (!wasInBreach || time === from)
          breaches.push({ from: time, until: time, peak: null, totalLoss: false, beganEarlier: wasInBreach });
        const breach = breaches.at(-1)!;
        breach.until = time + 1;
        breach.totalLoss ||= overall === LOST;
        if (peak >= 0) breach.peak = Math.max(breach.peak ?? 0, peak);
      }
    }
    wasInBreach = overall >= BREACHED;
  }
  return {
    life,
    path: `${life.cluster}/shop/${life.name}`,
    eras: [...lived],
    scenarios,
    breaches,
    days,
    other,
  };
}

type Walked = ReturnType<typeof walk>;

function totalOf(workloads: Era[][]) {
  const number = (outcome: string) => workloads.filter((eras) => outcomeOf(eras) === outcome).length;
  return {
    ...attained(sum(workloads.flat().map(({ times }) => times))),
    ...{
      kept: number('kept'),
      missed: number('missed'),
      unproven: number('unproven'),
      noTarget: number('no-target'),
    },
  };
}

function groupsOf(walked: Walked[], nameOf: (era: Era) => string | null) {
  const names = [...new Set(walked.flatMap(({ eras }) => eras.map(nameOf)))].sort((a, b) =>
    (a ?? '~') < (b ?? '~') ? -1 : 1,
  );
  return names.map((name) => {
    const shares = walked.map(({ eras }) => eras.filter((era) => nameOf(era) === name));
    return { name, ...totalOf(shares.filter((eras) => eras.length > 0)) };
  });
}

function rowOf({ life, eras, scenarios, breaches, other }: Walked, until: number) {
  const rows = scenarios
    .filter(({ target }) => target !== undefined)
    .map(({ scenario, times, target, worst, totalLoss }) => ({
      ...{ scenario, ...times, targetRpoSeconds: target, worstRpoSeconds: worst, totalLoss },
    }));
  const highest = (values: (number | null)[]) =>
    values.some((value) => value !== null) ? Math.max(...values.map(Number)) : null;
  return {
    ...{ name: life.name, cluster: life.cluster, outcome: outcomeOf(eras), breachCount: breaches.length },
    ...attained(sum(eras.map(({ times }) => times))),
    ...other,
    tier: eras.at(-1)!.tier,
    application: eras.at(-1)!.setting.application ?? null,
    objective: highest(eras.filter(({ times }) => lengthOf(times) > 0).map(({ objective }) => objective)),
    optedOut: eras.findLast(({ setting }) => setting.optOut)?.setting.optOut ?? null,
    deleted: (life.deleted ?? Infinity) < until,
    worstRpoSeconds: highest(rows.map((row) => row.worstRpoSeconds)),
    totalLoss: rows.some((row) => row.totalLoss),
    scenarios: rows,
  };
}

function changesOf(walked: Walked[]) {
  const changes = new Map<number, { at: string; author: string; loosened: boolean; workloads: string[] }>();
  for (const { eras, path } of walked) {
    eras.slice(1).forEach(({ from, author, rpo }, index) => {
      const loosened = (rpo.corruption ?? Infinity) > eras[index]!.rpo.corruption!;
      const workloads = [...(changes.get(from)?.workloads ?? []), path];
      changes.set(from, {
        at: iso(from),
        author: author ?? 'An annotation or label in the cluster',
        loosened,
        workloads,
      });
    });
  }
  return [...changes].sort(([a], [b]) => a - b).map(([, change]) => change);
}

interface Figures {
  workloads: ReturnType<typeof rowOf>[];
  breaches: {
    workload: string;
    from: string;
    to: string;
    seconds: number;
    peakSeconds: number | null;
    totalLoss: boolean;
    beganEarlier: boolean;
    ongoing: boolean;
  }[];
  days: Times[];
  tiers: ReturnType<typeof groupsOf>;
  applications: ReturnType<typeof groupsOf>;
  targetChanges: ReturnType<typeof changesOf>;
  summary: ReturnType<typeof totalOf> & { verdict?: string; breachCount: number; previous: object };
}

/** Every figure of a report. Workloads and their breaches are in order of name. */
export function oracle(from: number, until: number, previousFrom: number): Figures {
  const over = (start: number, end: number) =>
    LIVES.filter(({ settings }) => settings[0]!.from < end)
      .toSorted((a, b) => a.name.localeCompare(b.name))
      .map((life) => walk(life, start, end))
      .filter(({ eras }) => eras.length > 0);
  const walked = over(from, until);
  const breaches = walked.flatMap(({ path, breaches }) =>
    breaches.map(({ peak, totalLoss, beganEarlier, ...span }) => ({
      ...{ workload: path, from: iso(span.from), to: iso(span.until), seconds: span.until - span.from },
      ...{ peakSeconds: totalLoss ? null : peak, totalLoss, beganEarlier, ongoing: span.until === until },
    })),
  );
  const dates = [...new Set(walked.flatMap(({ days }) => [...days.keys()]))].sort((a, b) => a - b);
  return {
    workloads: walked.map((each) => rowOf(each, until)),
    breaches,
    days: dates.map((date) => ({
      date: iso(date * 86_400).slice(0, 10),
      ...sum(walked.flatMap(({ days }) => days.get(date) ?? [])),
    })),
    tiers: groupsOf(walked, ({ tier }) => tier),
    applications: groupsOf(walked, ({ setting }) => setting.application ?? null),
    targetChanges: changesOf(walked),
    summary: {
      ...totalOf(walked.map(({ eras }) => eras)),
      verdict: ['missed', 'unproven', 'kept'].find((outcome) =>
        walked.some(({ eras }) => outcomeOf(eras) === outcome),
      ),
      breachCount: breaches.length,
      previous: {
        period: { from: iso(previousFrom), to: iso(from) },
        ...totalOf(over(previousFrom, from).map(({ eras }) => eras)),
      },
    },
  };
}
