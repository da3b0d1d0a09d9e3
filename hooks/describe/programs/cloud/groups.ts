import { other } from '../actions.ts';
import { deeper, type Table } from '../tool.ts';

/**
 * The table of a tool that nests any number of groups before its verb. The common verbs are listed so that a name
 * after one is not taken for the verb, as in `instances start delete`.
 */
export function grouped(table: Table): Table {
  return {
    ...table,
    'help|create|create-*|update|update-*|add|add-*|set|set-*|remove|remove-*|enable|disable|rename|resize': other,
    'start|stop|restart|reboot|reset|suspend|resume|pause|cancel|execute|invoke|call|submit|scp|ssh': other,
    '*': deeper,
  };
}
