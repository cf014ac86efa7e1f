import type { ReactNode } from 'react';
import type { Host } from '#contracts';
import { Copyable } from '../ui/copy.js';
import { Card, Facts } from '../ui/layout.js';
import { pairs } from '../ui/pairs.js';
import { Moment } from '../ui/time.js';
import { hardwareText } from './hardware.js';

const codes = (texts: string[] = []): ReactNode =>
  texts.length > 0 && (
    <span className="chips">
      {texts.map((text) => (
        <code key={text}>{text}</code>
      ))}
    </span>
  );

export function Identity({ host }: { host: Host }): ReactNode {
  const { bmc = {}, hardware = {}, origin } = host;
  const version = bmc.credentialsVersion ? `, version ${bmc.credentialsVersion}` : '';
  return (
    <Card title="Identity">
      <Facts
        facts={[
          ['BMC', bmc.address && <Copyable text={bmc.address} label="the BMC address" />],
          ['BMC aliases', codes(bmc.aliases)],
          ['Resolves to', codes([...new Set(Object.values(bmc.resolved ?? {}).flat())])],
          ['BMC network', bmc.network],
          ['BMC gateway', bmc.gateway && 'The address serves many controllers'],
          ['IPMI bridge', pairs(bmc.bridge)],
          ['Credentials', bmc.credentialsName && bmc.credentialsName + version],
          ['Boot MAC', host.bootMACAddress && <Copyable text={host.bootMACAddress} label="the boot MAC" />],
          ['Other MACs', codes(host.macAddresses)],
          ['Model', [hardware.vendor, hardware.model].filter(Boolean).join(' ')],
          ['Serial', hardware.serial],
          ['Disk serials', codes(hardware.diskSerials)],
          ['Hardware', hardwareText(hardware)],
          ['Labels', pairs(host.labels)],
          ['Annotations', pairs(host.annotations)],
          ['Metal3', pairs(host.metal3)],
          ['Source', host.source && `${host.source.id} of ${host.source.url}`],
          ['Adopted from', origin && `${origin.cluster}/${origin.namespace}/${origin.name}`],
          ['Registered', <Moment time={host.createdAt} />],
          ['Id', <Copyable text={host.id} label="the id" />],
        ]}
      />
    </Card>
  );
}
