import { installed, sqlite } from './stored.js';

export const origin = 'http://127.0.0.1:4520';
export const home = '/flat/';
export const pause = 100;

export async function signIn(page) {
  for (const project of ['ski', 'flat']) {
    await page.goto(`${origin}/authenticate?project_id=${project}`);
    await page.fill('#password', 'demo');
    await page.press('#password', 'Enter');
    await page.waitForURL(`${origin}/${project}/`);
  }
}

export const { prepare, reset, saved } = sqlite(installed('ihatemoney/run/db.sqlite'), {
  noisyTables: /_version$|^transaction$/,
  noisyColumns: /^bill\.(creation_date|converted_amount)$/,
  records: {
    preferences: ['preferences', () => ''],
    project: ['project', row => row.id],
    person: ['person', row => `${row.project_id}/${row.name}`],
    bill: ['bill', row => row.what],
  },
  adjust(tables) {
    const people = new Map(tables.person.rows.map(person => [person.id, person.name]));
    for (const bill of tables.bill.rows) {
      bill.owers = tables.billowers.rows.filter(row => row.bill_id === bill.id).map(row => people.get(row.person_id)).sort();
    }
    delete tables.billowers;
  },
});
