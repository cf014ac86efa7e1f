// The slow and obvious way to every answer: fold the events, and keep a copy of the fleet after each one.

export function replay(events) {
  const names = {};
  const claims = {};
  const moves = {};
  const hosts = {};
  const holdings = [];
  const handovers = [];
  const fleets = [[]];
  const lastHolding = {};
  const deprovisioned = new Set();
  const retired = [];
  const hadAddresses = {};
  const addressesOf = (spec) => [spec.bootMACAddress, spec.bmc?.address].filter(Boolean);
  const moveTo = (claimId, to, at) => {
    claims[claimId].target = to;
    for (const host of Object.values<unknown>(hosts)) {
      if (host.holding?.claimId === claimId) host.holding.namespaces.push(stay(to, at));
    }
  };
  const stay = ({ clusterId, namespace }, from) => ({ cluster: names[clusterId], namespace, from });
  const giveUp = (hostIds, at) => {
    for (const id of hostIds.filter((one) => hosts[one].state === 'Bound')) {
      hosts[id].state = 'Releasing';
      hosts[id].holding.releasingSince = at;
    }
  };

  for (const { type, data, at, position } of events) {
    const host = hosts[data.hostId];
    if (/^(Pool|Tenant|Cluster)Applied$/.test(type))
      names[data.poolId ?? data.tenantId ?? data.clusterId] = data.spec.name;
    if (type === 'HostRegistered') {
      const state = data.quarantineReason ? 'Quarantined' : 'Available';
      // A machine that comes back under a new record still has what the old one had on it.
      hosts[data.hostId] = { id: data.hostId, spec: data.spec, state, maintenance: false, retiredBefore: [...retired] };
      hadAddresses[data.hostId] = new Set();
    }
    if (/^Host(Registered|Updated)$/.test(type))
      addressesOf(data.spec).forEach((one) => hadAddresses[data.hostId].add(one));
    if (type === 'HostUpdated') host.spec = data.spec;
    if (type === 'HostMaintenanceStarted') host.maintenance = true;
    if (type === 'HostMaintenanceEnded') host.maintenance = false;
    if (type === 'HostQuarantined' && !host.holding) host.state = 'Quarantined';
    if (type === 'HostRestored') host.state = 'Dirty';
    if (type === 'HostCleaned') Object.assign(host, { state: 'Available', cleanedAt: position });
    if (type === 'HostRetired') {
      Object.assign(host, { state: 'Retired', maintenance: false });
      retired.push(...addressesOf(host.spec).map((address) => ({ id: host.id, address })));
    }
    if (type === 'ClaimRequested') claims[data.claimId] = { ...data };
    if (type === 'ClaimBound') {
      const { tenantId, name, target } = claims[data.claimId];
      for (const hostId of data.hostIds) {
        const { spec, retiredBefore } = hosts[hostId];
        const formerIds = retiredBefore.filter(({ address }) => hadAddresses[hostId].has(address)).map(({ id }) => id);
        const holder = { tenantId, tenant: names[tenantId], claimId: data.claimId, claim: name };
        const namespaces = target ? [stay(target, at)] : [];
        const holding = { hostId, pool: names[spec.poolId], ...holder, from: at, fromPosition: position, namespaces };
        const earlier =
          lastHolding[hostId] ??
          formerIds
            .map((id) => lastHolding[id])
            .filter((one) => one?.until)
            .sort((a, b) => b.untilPosition - a.untilPosition)[0];
        const isCleaned = [hostId, ...formerIds].some((id) => hosts[id].cleanedAt >= earlier?.untilPosition);
        if (earlier && earlier.tenantId !== tenantId && !isCleaned)
          handovers.push({
            position,
            hostId,
            earlier,
            holder,
            cleaning: deprovisioned.has(earlier) ? 'metadata' : 'none',
          });
        Object.assign(hosts[hostId], { state: 'Bound', holding, cleaning: data.cleaning });
        holdings.push((lastHolding[hostId] = holding));
      }
    }
    if (type === 'ClaimHostsShed') giveUp(data.hostIds, at);
    if (type === 'ClaimEnded') {
      claims[data.claimId].ended = true;
      giveUp(
        Object.keys(hosts).filter((id) => hosts[id].holding?.claimId === data.claimId),
        at,
      );
    }
    if (type === 'HostsReleased' || type === 'ClaimReleased') {
      for (const { hostId, state } of data.hosts) {
        Object.assign(hosts[hostId].holding, { until: at, untilPosition: position });
        if (hosts[hostId].cleaning === 'metal3' && state === 'Available') deprovisioned.add(hosts[hostId].holding);
        Object.assign(hosts[hostId], { state, holding: undefined });
      }
    }
    if (type === 'MoveStarted') moves[data.moveId] = data;
    if (type === 'MoveSwitched') {
      const { claimIds, to } = moves[data.moveId];
      for (const id of claimIds) if (!claims[id].ended) moveTo(id, to, at);
    }
    if (type === 'ClaimMoved') moveTo(data.claimId, data.to, at);
    fleets.push(Object.values<unknown>(hosts).flatMap((one) => (one.state === 'Retired' ? [] : { ...one })));
  }

  const times = events.map(({ at }) => Date.parse(at));
  const positionAt = (time) => times.filter((at) => at <= Date.parse(time)).length;

  /** Every fleet that stood at some instant of a period. */
  function fleetsDuring(since, until) {
    const [from, to, first] = [Date.parse(since), Date.parse(until), positionAt(since)];
    return fleets.flatMap((fleet, position) => {
      if (position === first || (times[position - 1] > from && times[position - 1] < to)) return [fleet];
      // Of the fleets that came and went within the period's first instant, only the holdings that began then count.
      return times[position - 1] === from ? [fleet.filter(({ holding }) => holding?.from === since)] : [];
    });
  }

  /** Host-milliseconds by key, adding up the fleet between each event and the next. */
  function usage(since, until, keyOf) {
    const sums = {};
    fleets.forEach((fleet, position) => {
      const span = Math.min(times[position] ?? Infinity, until) - Math.max(times[position - 1] ?? 0, since);
      for (const host of span > 0 ? fleet.filter(({ holding }) => holding) : []) {
        const sum = (sums[keyOf(host)] ??= [0, 0]);
        sum[0] += span;
        sum[1] += host.state === 'Releasing' ? span : 0;
      }
    });
    return sums;
  }

  return { names, fleets, holdings, handovers, positionAt, fleetsDuring, usage };
}
