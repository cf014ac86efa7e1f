import { resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { leaf } from '../command/define.js';
import { action } from '../command/session.js';
import { configPath } from '../config/client-config.js';
import { loginPath } from '../config/saved-login.js';
import { ROLE } from '../input/flags.js';
import { isLoopback } from '../input/urls.js';
import { note } from '../output/progress.js';
import { quoted } from '../output/text.js';
import { roleText } from './choose.js';
import type { LoginFlags } from './sign-in.js';
import { otherRoles, whoIs } from './views.js';

/** A bare host name means HTTPS. The console's address will do, whatever follows its `#`. */
function brokerUrl(text: string): string {
  const url = URL.parse(text.includes('://') ? text : `https://${text}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw new InvalidArgumentError("It must be the broker's HTTP address, such as https://hostledger.example.com.");
  return url.origin + url.pathname.replace(/\/+$/, '');
}

function redirectUrl(text: string): URL {
  const url = URL.parse(text);
  if (url?.protocol === 'http:' && isLoopback(url) && !url.search && !url.hash) return url;
  throw new InvalidArgumentError('It must be on this machine, such as http://localhost:8400/callback.');
}

export function define(command: Command): void {
  const forPeople = ['issuer', 'browser', 'device', 'redirectUrl'];
  leaf(command, [
    'hostledger login https://hostledger.example.com',
    'hostledger login --tenant team-b',
    'hostledger login https://hostledger.example.com --token-env CI_ID_TOKEN',
  ])
    .argument('[url]', "The broker's address (default: that of your last login)", brokerUrl)
    .option('-t, --tenant <name>', 'The tenant to work in, if you have several')
    .option(...ROLE)
    .option('--cluster <name>', 'For the role agent')
    .option('--binding <name>', 'The role binding to use, if nothing else tells two apart')
    .option('--issuer <name>', 'Where your account is, if the broker has several issuers')
    .option('--browser', 'Sign in in a browser on this machine (the default, if it has one)')
    .addOption(new Option('--device', 'Sign in on another device, with a code').conflicts(['browser', 'redirectUrl']))
    .option(
      '--redirect-url <url>',
      'Where the issuer sends the browser (default: http://127.0.0.1:8400/callback, or a free port)',
      redirectUrl,
    )
    .addOption(
      new Option(
        '--token-file <file>',
        "A workload's JWT; read anew for each renewal, or with - once from standard input",
      ).conflicts(forPeople),
    )
    .addOption(
      new Option('--token-env <name>', "The variable that holds a workload's JWT").conflicts([
        ...forPeople,
        'tokenFile',
      ]),
    )
    .option('--ca-file <file>', "PEM certificates to trust for the broker, instead of the system's")
    .action(
      action(async ({ print, flags: shared }, url: string | undefined, flags: LoginFlags) => {
        const path = loginPath(shared.config);
        if (url?.startsWith('http:') && !isLoopback(new URL(url)))
          note(`${url} has no TLS: others can read your token.`);
        const { signIn } = await import('./sign-in.js');
        const login = await signIn(path, url, flags, shared);
        const { name, role, tenant, cluster, pools, identity, expiresAt, choices } = login;
        await print.result(
          { name, role, tenant, cluster, pools, identity, expiresAt, choices, config: path },
          { lines: [`Signed in as ${whoIs(login)}, with the role ${roleText(login)}`, ...otherRoles(login, choices)] },
        );
        const inUse = configPath(shared.config);
        if (inUse === undefined || resolve(inUse) === resolve(path)) return;
        note(`Commands here still use ${inUse}. To use this login, run: export HOSTLEDGER_CONFIG=${quoted(path)}`);
      }),
    );
}
