import { alone, deletes, inspecting, querying, when } from '../actions.ts';
import { tool } from '../tool.ts';
import { killsAll } from './processes.ts';
import { looksWith } from './readers.ts';

const looks = inspecting('local');

const systemctl = tool(
  'systemctl',
  {
    'status|show|cat|is-*|list-*|get-default': querying('local'),
    'reboot|poweroff|halt|kexec|soft-reboot|rescue|emergency': killsAll,
    // With no verb it lists the units.
    '': alone(looks),
  },
  {
    inert: `--user --system --no-pager --no-legend --plain --failed --value -q --quiet -l --full -a --all -t= --type= --state=
      -p= --property= -n= --lines= -o= --output= -M= --machine= -H= --host=`,
    other: '--image= --root=',
  },
);

/** The digits are for `-b -1`, the boot before this one. */
const journalFlags = `-0 -1 -2 -3 -4 -5 -6 -7 -8 -9
  -a -e -f -k -l -m -q -r -x -N -b=? -n=? -u= -t= -p= -g= -o= -S= -U= -c= -D= -F= -M= --system --user --merge
  --all --full --no-full --follow --no-tail --dmesg --quiet --reverse --catalog --pager-end --no-pager --no-hostname --utc
  --show-cursor --boot=? --lines=? --case-sensitive=? --unit= --user-unit= --identifier= --priority= --facility= --grep=
  --output= --output-fields= --since= --until= --cursor= --after-cursor= --directory= --file= --namespace= --machine=
  --fields --field= --list-boots --disk-usage --header --verify`;

export const serviceTools = [
  systemctl,
  looksWith('journalctl', journalFlags),
  tool('service', { '* status': looks, '': when('--status-all', alone(inspecting('local', '--status-all'))) }),
  tool('supervisorctl', { 'status|pid|avail|tail': inspecting('local', '-f'), 'shutdown|stop all': killsAll }),
  tool(
    'timedatectl hostnamectl loginctl networkctl resolvectl coredumpctl',
    {
      'status|show*|list*|*-status|info|query|statistics': looks,
      'terminate-user|kill-user': killsAll,
      '': alone(looks),
    },
    { inert: '--no-pager --no-legend -a --all -p= --property= --since=' },
  ),
  tool('systemd-analyze', { 'blame|time|critical-chain': looks }, { inert: '--no-pager' }),
  tool('launchctl', { 'list|print': looks }),
  tool('nginx', { '': when('-t -T -v -V', inspecting('local', '-t -T -v -V -q')) }),
  tool('apachectl apache2ctl', {
    configtest: looks,
    '': when('-t -S -M -v -V', alone(inspecting('local', '-t -S -M -v -V'))),
  }),
  tool('certbot', { certificates: looks, 'delete|revoke': deletes('certificate') }),
];
