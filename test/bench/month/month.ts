import { HostledgerError } from '#contracts';
import { type Row, type Size, step } from '../measures/row.js';
import { demandOf, HOSTS_PER_RACK, HOURS, type Job, TEAMS } from './demand.js';
import { Rules, timeAt } from './rules.js';

/** Every lease and notice is a multiple of it, so nothing happens between two ticks. */
const TICK_HOURS = 0.25;

/** With no calendar, a training run takes its hosts as soon as it can and holds them idle, and a sweep is firm. */
function requestOf({ kind, name, tenant, askedAt, count, hours, start }: Job, hasCalendar: boolean): object {
  const request = { name, tenant, count, lease: `${hours}h` };
  if (start === undefined) return { ...request, maxWait: '1d', preemptible: hasCalendar && kind === 'sweep' };
  const when = hasCalendar ? { startAt: timeAt(start) } : { lease: `${start + hours - askedAt}h` };
  return { ...request, together: { label: 'rack' }, ...when };
}

function poolOf(hosts: number): Rules {
  const rules = new Rules();
  rules.run('pools.apply', { name: 'default', cleaning: 'none', leaseGrace: '0s' });
  for (const name of TEAMS)
    rules.run('tenants.apply', {
      name,
      pools: [{ name: 'default', max: Math.max(HOSTS_PER_RACK, hosts * 0.375), borrow: hosts }],
    });
  for (let n = 0; n < hosts; n++)
    rules.run('hosts.register', {
      name: `n${n}`,
      labels: { rack: `r${Math.floor(n / HOSTS_PER_RACK)}` },
      hardware: { gpus: 8 },
    });
  return rules;
}

/** All figures are percentages. */
function simulate(hosts: number, jobs: Job[], hasCalendar: boolean) {
  const rules = poolOf(hosts);
  const byName = new Map(jobs.map((job) => [job.name, job]));
  const runs = jobs.filter(({ kind }) => kind === 'training').length;
  let [usedHours, onTime, refused] = [0, 0, 0];
  for (let now = 0; now < HOURS; now += TICK_HOURS) {
    rules.goTo(now);
    for (const job of jobs.filter(({ askedAt }) => askedAt === now)) {
      try {
        rules.run('claims.create', requestOf(job, hasCalendar));
      } catch (error) {
        if (!(error instanceof HostledgerError && error.code === 'FailedPrecondition' && job.start)) throw error;
        refused++;
      }
    }
    for (const { id, name, phase } of [...rules.claims]) {
      const { start, hours, count } = byName.get(name)!;
      if (start !== undefined && now >= start + hours) rules.run('claims.release', { id });
      else if (phase === 'Bound' && now >= (start ?? 0)) {
        usedHours += count * TICK_HOURS;
        if (now === start) onTime++;
      }
    }
  }
  return {
    use: (100 * usedHours) / (hosts * HOURS),
    ofAsked: (100 * onTime) / runs,
    ofAccepted: (100 * onTime) / (runs - refused),
  };
}

/** The same month of GPU demand on the pure rules, with bookings, backfill and lending, and without. */
export function* month({ monthHosts: hosts }: Size): Generator<Row> {
  step(`a simulated month on ${hosts} hosts`);
  const jobs = demandOf(hosts, Number(process.env.SEED ?? 1));
  const [lending, plain] = [simulate(hosts, jobs, true), simulate(hosts, jobs, false)];
  const row = (measure: string, key: keyof typeof plain): Row => ({
    measure: `a month: ${measure}, with lending and backfill against without`,
    unit: '%',
    value: lending[key],
    against: plain[key],
  });
  yield row("the pool's use", 'use');
  yield row('training runs that began on time, of those asked for', 'ofAsked');
  yield row('training runs that began on time, of those accepted', 'ofAccepted');
}
