import type { Thing } from '../support/kube.js';

const NAME = 'metal3-stand-in';
const LABEL = '[a-zA-Z0-9]([a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?';

const variables = {
  address: "object.spec.?bmc.?address.orValue('')",
  scheme: "variables.address.contains('://') ? variables.address.split('://')[0].split('+')[0] : 'ipmi'",
  authority: "variables.address.split('://')[variables.address.contains('://') ? 1 : 0].split('/')[0]",
  isIpmi: "variables.scheme in ['ipmi', 'libvirt']",
  inspection: "object.spec.?inspectionMode.orValue('')",
  device: "object.spec.?rootDeviceHints.?deviceName.orValue('/dev/sda')",
  hardwareRaid: 'size(object.spec.?raid.?hardwareRAIDVolumes.orValue([])) > 0',
};

/** What must hold, by the message that says it does not. */
const rules = {
  'the driver needs a boot MAC': `has(object.spec.bootMACAddress) ||
    (variables.inspection != 'disabled' && (variables.scheme == 'ipmi' || variables.scheme.endsWith('virtualmedia')))`,
  'the driver has no secure boot': "!variables.isIpmi || object.spec.?bootMode.orValue('') != 'UEFISecureBoot'",
  'the driver has no RAID': '!variables.isIpmi || !variables.hardwareRaid',
  'the driver has no fast inspection': "!variables.isIpmi || variables.inspection != 'fast'",
  'the inspection mode is unknown': "variables.inspection in ['', 'disabled', 'agent', 'fast']",
  'both kinds of RAID are set':
    '!variables.hardwareRaid || size(object.spec.?raid.?softwareRAIDVolumes.orValue([])) == 0',
  'the root device is no device path': "variables.device.matches('^/dev/(disk/by-path/)?[^/]*$')",
  'the size is no number': 'type(object.spec.?rootDeviceHints.?minSizeGigabytes.orValue(0)) == int',
  'the BMC has no valid host': `variables.authority.matches(r'^(\\[[0-9a-fA-F:.]+\\]|(${LABEL}\\.)*${LABEL})(:[0-9]+)?$')`,
  'it is to be off and may not be': '!object.spec.?disablePowerOff.orValue(false) || object.spec.online',
  'the boot MAC cannot change':
    'oldObject == null || !has(oldObject.spec.bootMACAddress) || oldObject.spec.bootMACAddress == object.spec.bootMACAddress',
  'the BMC address can change only while detached or registering': `oldObject == null ||
    oldObject.spec.?bmc.?address.orValue(variables.address) == variables.address ||
    oldObject.?status.?operationalStatus.orValue('') == 'detached' ||
    oldObject.?status.?provisioning.?state.orValue('') == 'registering'`,
};

/** The refusals of Metal3's webhook, as of its release 0.13, for the BareMetalHosts that have a host's id. */
export const metal3Admission: Thing[] = [
  {
    kind: 'ValidatingAdmissionPolicy',
    metadata: { name: NAME },
    spec: {
      matchConstraints: {
        objectSelector: { matchExpressions: [{ key: 'hostledger.io/host-id', operator: 'Exists' }] },
        resourceRules: [
          {
            apiGroups: ['metal3.io'],
            apiVersions: ['*'],
            resources: ['baremetalhosts'],
            operations: ['CREATE', 'UPDATE'],
          },
        ],
      },
      variables: Object.entries(variables).map(([name, expression]) => ({ name, expression })),
      validations: Object.entries(rules).map(([message, expression]) => ({ message, expression })),
    },
  },
  {
    kind: 'ValidatingAdmissionPolicyBinding',
    metadata: { name: NAME },
    spec: { policyName: NAME, validationActions: ['Deny'] },
  },
];
