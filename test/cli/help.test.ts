import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import type { Command } from 'commander';
import { expect, it } from 'vitest';
import { load } from '../../apps/cli/command/lazy.js';
import { completionsFor } from '../../apps/cli/completion/candidates.js';
import { createProgram } from '../../apps/cli/program.js';
import { BUILT, hostledger, inProcess, scratchFile } from './run.js';

const below = (command: Command): Command[] => command.commands.flatMap((one) => [one, ...below(one)]);

async function allCommands(): Promise<Command[]> {
  const program = createProgram();
  for (const command of program.commands) await load(command);
  return below(program);
}

const commandLines = (text: string) =>
  [...text.matchAll(/^(?:\$ | *)hostledger ([^#>&|\n]+)/gm)].map(([, line]) => line!.trim());

/** Parses a command line as the command would, and does not act on it. */
async function parses(line: string): Promise<boolean> {
  let isReached = false;
  const program = createProgram().hook('preSubcommand', (_, noun) => {
    for (const command of [noun, ...below(noun)]) command.action(() => void (isReached = true));
  });
  const words = [...line.matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g)].map((match) => match[1] ?? match[2] ?? match[3]!);
  await program.parseAsync(words, { from: 'user' }).catch(() => undefined);
  return isReached;
}

it('gives every command examples, and they parse', async () => {
  for (const command of (await allCommands()).filter(({ commands }) => commands.length === 0)) {
    let help = '';
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    const [, examples = ''] = help.split('Examples:');
    expect(examples, command.name()).toContain('hostledger ');
    for (const line of commandLines(examples)) expect(await parses(line), line).toBe(true);
  }
});

it.each([
  'docs/tenants.md',
  'docs/operators.md',
  'docs/provisioner.md',
  'docs/sign-in.md',
  'examples/provisioner/README.md',
])('parses the commands of %s', async (page) => {
  for (const line of commandLines(readFileSync(page, 'utf8'))) expect(await parses(line), line).toBe(true);
});

it('gives no fixed date as an example of a time that must lie ahead', async () => {
  const texts = readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => readFileSync(`docs/${name}`, 'utf8'));
  for (const command of await allCommands())
    command.configureOutput({ writeOut: (text) => texts.push(text) }).outputHelp();
  expect(texts.join('\n').match(/(--start|--from|--expires( <time>.*)?|startAt:) ["']?\d{4}-\d\d.*/g)).toBeNull();
});

it('tells its version, and helps without a config', async () => {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(await hostledger('--version')).toMatchObject({ status: 0, stdout: `${version}\n` });
  expect(await inProcess('help claim create')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('--spread'),
  });
});

it.each([
  ['clam list', 2, 'Did you mean'],
  ['claim create web --count three', 2, 'must be a whole number'],
  ['claim create web --wait --dry-run', 2, 'cannot be used with'],
  ['claim create web --timeout 1m', 2, 'goes with --wait'],
  ['move --from dev/a', 2, '--to'],
  ['provisioner --on-bind ./absent', 2, 'not an executable file'],
  ['host list', 1, 'there is no client config'],
  ['host list --config absent.json', 1, 'cannot read the client config, absent.json'],
  ['migrate', 1, 'HOSTLEDGER_DATABASE_URL'],
])('says what is wrong with `%s`', async (line, status, message) => {
  expect(await inProcess(line)).toEqual({ status, stdout: '', stderr: expect.stringContaining(message) });
});

it('names the line of a comment in a client config', async () => {
  const config = scratchFile('config.json', '{\n  "httpUrl": "http://127.0.0.1:1"\n  // "token": "hunter2"\n}');
  const { stderr } = await inProcess('host list', { config });
  expect(stderr).toContain('line 3 has a comment');
  expect(stderr).not.toContain('hunter2');
});

it.each([
  [['cl'], ['claim', 'class', 'cluster']],
  [
    ['-o', 'json', 'claims', 're'],
    ['renew', 'release', 'replace'],
  ],
  [
    ['host', 'list', '--se'],
    ['--selector', '--search'],
  ],
  [['host', 'list', '-o', 'y'], ['yaml']],
  [['host', 'list', '--output=y'], ['--output=yaml']],
  [['host', 'list', '--output', '=', 'y'], ['yaml']],
  [['host', 'list', '--output', '='], expect.arrayContaining(['json', 'yaml'])],
  [
    ['completion', ''],
    ['bash', 'zsh', 'fish'],
  ],
  [['claim', 'create', '--file', ''], []],
])('completes %j', async (words, offers) => {
  expect(await completionsFor(createProgram(), words)).toEqual(offers);
});

it('completes in bash', () => {
  const script = `hostledger() { "$NODE" "$BUILT" "$@"; }; source <(hostledger completion bash)
    COMP_WORDS=(hostledger host list --sta) COMP_CWORD=3; _hostledger; echo "\${COMPREPLY[@]}"`;
  const env = { ...process.env, NODE: process.execPath, BUILT };
  expect(execFileSync('bash', ['-c', script], { env, encoding: 'utf8' })).toBe('--state\n');
});
