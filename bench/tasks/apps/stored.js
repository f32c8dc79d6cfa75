// What an app has stored, as flat keys such as `user kaplan.last_name`, and the way back to its seeded state.
// A seeded record keeps its seeded name in keys and references, so a rename is one difference.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { promisify } from 'node:util';

export const installed = path => `${process.env.XDG_CACHE_HOME || `${homedir()}/.cache`}/usher-apps/${path}`;

export function flatten(into, key, value) {
  if (Array.isArray(value)) into[key] = value.map(item => (typeof item === 'object' ? JSON.stringify(item) : item)).join(', ');
  else if (value && typeof value === 'object') for (const [field, inner] of Object.entries(value)) flatten(into, `${key}.${field}`, inner);
  else into[key] = String(value ?? '');
  return into;
}

// Numbers a repeated name, so that a record made twice shows.
export function unused(name, taken) {
  let free = name;
  for (let n = 2; taken.has(free); n++) free = `${name} (${n})`;
  taken.add(free);
  return free;
}

// Node 20 has no node:sqlite.
const python = async (code, ...args) =>
  (await promisify(execFile)('python3', ['-IS', '-c', `import json, sqlite3, sys\n${code}`, ...args], { maxBuffer: 1 << 26 })).stdout;

const READ = `
import re
db = sqlite3.connect(sys.argv[1], timeout=30)
db.row_factory = sqlite3.Row
db.execute('begin')
names = [name for name, in db.execute("select name from sqlite_master where type = 'table'") if not re.search(sys.argv[2], name)]
print(json.dumps({name: {
    'rows': [dict(row) for row in db.execute(f'select * from "{name}"')],
    'links': {link['from']: link['table'] for link in db.execute(f'pragma foreign_key_list("{name}")')},
} for name in names}, default=repr))`;

const COPY = `sqlite3.connect(sys.argv[1], timeout=30).backup(sqlite3.connect(sys.argv[2], timeout=30))`;

const CARRY = `
db = sqlite3.connect(sys.argv[2], timeout=30)
db.execute('attach ? as live', (sys.argv[1],))
db.executescript(f'delete from main.{sys.argv[3]}; insert into main.{sys.argv[3]} select * from live.{sys.argv[3]}')`;

/**
 * `prepare`, `reset` and `saved` for an app on SQLite. Every table counts unless it matches `noisyTables`.
 * `records` maps a table to `[label, name]`, where `name(row, nameOf)` names a row. Other tables' rows are named by their content.
 * `links` adds references that the schema leaves out, as `{ table: { column: table } }`. `adjust(tables)` may rewrite the rows first.
 */
export function sqlite(file, { sessions, noisyTables, noisyColumns, records, links = {}, adjust }) {
  const seed = `${file}.seed`;
  let seeded = new Map();

  async function read() {
    const tables = JSON.parse(await python(READ, file, `^sqlite_|${noisyTables.source}`));
    adjust?.(tables);
    const names = new Map(seeded);
    const nameOf = (table, id) => {
      const row = names.has(`${table} ${id}`) ? null : tables[table]?.rows.find(row => row.id === id);
      return names.get(`${table} ${id}`) ?? (row && records[table] ? records[table][1](row, nameOf) : id || '');
    };
    const state = {};
    const taken = new Set();
    for (const [table, { rows, links: declared }] of Object.entries(tables)) {
      const targets = { ...declared, ...links[table] };
      const [label, name] = records[table] ?? [table];
      for (const row of rows) {
        const fields = Object.fromEntries(Object.entries(row)
          .filter(([column]) => column !== 'id' && !noisyColumns.test(`${table}.${column}`))
          .map(([column, value]) => (targets[column] ? [column.replace(/_id$/, ''), nameOf(targets[column], value)] : [column, value])));
        if (!name) {
          state[unused(`${label} ${Object.values(fields).join(' / ')}`, taken)] = 'yes';
          continue;
        }
        const called = row.id === undefined ? name(row, nameOf) : nameOf(table, row.id);
        if (row.id !== undefined) names.set(`${table} ${row.id}`, called);
        flatten(state, unused(`${label} ${called}`.trim(), taken), fields);
      }
    }
    return { state, names };
  }

  const reset = async () => void await python(COPY, seed, file);
  return {
    reset,
    saved: async () => (await read()).state,
    // The first copy outlives a run, so that one which ended in mid-task does not seed the next.
    async prepare() {
      if (!existsSync(seed)) await python(COPY, file, seed);
      else if (sessions) await python(CARRY, file, seed, sessions);
      await reset();
      seeded = (await read()).names;
    },
  };
}
