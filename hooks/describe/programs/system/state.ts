import { inspect } from '../../../model/facts.ts';
import { destroys, inspecting, other, when } from '../actions.ts';
import { readArgs } from '../args.ts';
import { partlyKnown, settled } from '../program.ts';
import { type Action, tool } from '../tool.ts';
import { harmless, looksWith } from './readers.ts';

/** `name=value` sets one. */
const sysctl = partlyKnown('sysctl', ({ args: words }) => {
  const args = readArgs(words, { inert: '-a -A -n -N -e -h --all --values --names -r= --pattern=' });
  return args.operands.some((operand) => operand.includes('=')) ? [] : [inspect('local'), ...args.unknown];
});

/** It never shows what is in a file. `-D` builds a cache. */
const lsof = partlyKnown('lsof', ({ args }) =>
  args.some((word) => /^-[a-z]*D/.test(word)) ? [] : [inspect('local'), settled(args)],
);

/** Purging a database server's package deletes its databases. */
const purges: Action = (command) =>
  command.args.some((name) => /^(?:postgresql|(?:mysql|mariadb|mongodb)(?:-server|\*|-\*))(?!-client)/.test(name))
    ? destroys(command)
    : [];

export const stateTools = [
  harmless('free vmstat iostat mpstat pstree pwdx w who last lastb groups lscpu lsblk lsmem lsmod lspci lsusb lsns'),
  harmless('lslocks findmnt ipcs getconf lsb_release sw_vers vm_stat systemd-cgls systemd-cgtop dpkg-query'),
  lsof,
  sysctl,
  looksWith('pmap', '-x -X -d -q -p'),
  looksWith('history', '', 1),
  tool('snap', {
    'list|info|services|logs|changes': inspecting('local', '-n= --all'),
    remove: when('--purge', destroys),
  }),
  looksWith('top', '-b -c -H -i -S -1 -w=? -n= -d= -p= -o= -u= -U= -l= -s= -E= -e='),
  looksWith('pidstat', '-d -h -l -r -s -t -u -v -w -I -p= -C= -G= --human'),
  looksWith('sar', '-A -b -B -d -h -p -q -r -S -u -v -w -W -n= -P= -s= -e= -f='),
  looksWith('fuser', '-a -m -u -v -n= -4 -6'),
  looksWith('hostname', '-a -A -d -f -i -I -s --fqdn --short --domain --ip-address --all-ip-addresses', 0),
  looksWith('mount', '-l -t=', 0),
  looksWith('swapon', '-s --summary --show=? --noheadings --bytes', 0),
  looksWith('ulimit', '-a -H -S -n -u -c -s -v -m -l', 0),
  looksWith('nvidia-smi', '-L -q -i= -d= -l= --id= --query-gpu= --query-compute-apps= --format=', 0),
  looksWith(
    'dmesg',
    `-T -H -k -u -x -t -e -d -r -w -W -P -J -L=? -l= -f= --ctime --human --kernel --decode --notime --reltime --follow --nopager
      --json --color=? --level= --facility= --since= --until= --time-format=`,
    0,
  ),
  tool('getent', { 'shadow|gshadow': other, '*': inspecting('local') }),
  tool('dpkg', {
    '': when(
      '-l --list -s --status -L --listfiles -S --search',
      inspecting('local', '-l --list -s --status -L --listfiles -S --search'),
    ),
  }),
  tool('apt apt-get apt-cache', {
    purge: purges,
    'remove|autoremove': when('--purge', purges),
    'list|show|policy|search|depends|rdepends|madison': inspecting('local', '-a --installed --upgradable'),
  }),
];
