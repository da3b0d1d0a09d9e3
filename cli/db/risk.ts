/** A `write` can change data or schema. A `warning` is a lesser risk. */
export interface Risk {
  level: 'write' | 'warning';
  id: string;
  problem: string;
  fix: string;
}

export interface Access {
  login: string;
  database: string;
  risks: Risk[];
}

export const ownLogin = 'Give the analyst a login of its own: hookrail db role.';
