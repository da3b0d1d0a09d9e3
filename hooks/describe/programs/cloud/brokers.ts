import { deletes, destroys, when } from '../actions.ts';
import { tool } from '../tool.ts';

export const brokerTools = [
  tool('kafka-topics kafka-topics.sh', { '': when('--delete', destroys) }),
  tool('rabbitmqctl', { 'reset|force_reset|purge_queue|delete_queue|delete_vhost': destroys }),
  tool('etcdctl', { del: when('--prefix --from-key', destroys, deletes('item')) }),
  tool(
    'consul',
    { 'kv delete': when('-recurse', destroys, deletes('item')), 'snapshot restore': destroys },
    {},
    { singleDash: true },
  ),
];
