import { deletes, destroys, inspecting, when } from '../actions.ts';
import { tool } from '../tool.ts';

export const brokerTools = [
  tool('kafka-topics kafka-topics.sh kafka-consumer-groups kafka-consumer-groups.sh', {
    '': when(
      '--delete --delete-offsets --execute',
      destroys,
      inspecting('remote', '--list --describe --bootstrap-server= --topic= --group= --all-groups --members --state'),
    ),
  }),
  tool('kafka-delete-records kafka-delete-records.sh', { '': destroys }),
  tool('rabbitmqctl', {
    'reset|force_reset|purge_queue|delete_queue|delete_vhost': destroys,
    'list_*|status|cluster_status': inspecting('remote', '-p= --vhost= -q --formatter='),
  }),
  tool('etcdctl', { del: when('--prefix --from-key', destroys, deletes('item')) }),
  tool(
    'consul',
    { 'kv delete': when('-recurse', destroys, deletes('item')), 'snapshot restore': destroys },
    {},
    { singleDash: true },
  ),
];
