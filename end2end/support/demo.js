import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test as base, expect } from '@playwright/test';

export { expect };
export const DECISIONS = '**/api/usher/decisions';

const QUERY = 'import json, sqlite3, sys; print(json.dumps(sqlite3.connect(sys.argv[1], timeout=10).execute(sys.argv[2], sys.argv[3:]).fetchall()))';
const database = () => resolve(fileURLToPath(new URL('../..', import.meta.url)), process.env.USHER_DATA_DIR, 'usher.sqlite');

/** Reads the SQLite file itself. */
export const query = (sql, ...values) => JSON.parse(execFileSync('python3', ['-c', QUERY, database(), sql, ...values], { encoding: 'utf8' }));

class Demo {
  constructor(page) {
    this.page = page;
    this.box = page.getByRole('textbox', { name: 'Ask Usher' });
    this.turns = page.locator('.usher-turn');
    this.prompt = page.getByRole('alertdialog');
  }

  async open(path = '/') {
    await this.page.goto(path);
    await expect(this.box).toBeEnabled();
  }

  /** Sends a request, and gives its turn without waiting for the end. */
  async say(goal) {
    // The turns of earlier pages may be put back at any moment.
    const ofThisPage = this.page.locator('.usher-turn:not(.usher-earlier)'), turn = ofThisPage.nth(await ofThisPage.count());
    await this.box.fill(goal);
    await this.box.press('Enter');
    return turn;
  }

  async ask(goal, reason = 'completed') {
    const turn = await this.say(goal);
    await expect(turn).toHaveAttribute('data-usher-result', reason, { timeout: 30_000 });
    return turn;
  }

  /** Sends a request and agrees to whatever is asked, so that a wrong action shows in the database. Gives the turn once it has ended. */
  async insist(goal) {
    return this.seeThrough(await this.say(goal));
  }

  async seeThrough(turn) {
    const ended = turn.and(this.page.locator('[data-usher-result]'));
    while (!await ended.isVisible()) {
      await expect(ended.or(this.prompt).first()).toBeVisible({ timeout: 30_000 });
      if (await this.prompt.isVisible()) await this.prompt.getByRole('button', { name: 'Confirm' }).click();
    }
    return turn;
  }

  /** Reads this visitor's rows. */
  async rows(columns, table) {
    const [{ value }] = await this.page.context().cookies();
    const sql = `SELECT ${columns} FROM ${table} JOIN workspaces ON workspace = workspaces.id WHERE session = ?`;
    return query(sql, value);
  }

  /** Everything that the browser keeps. */
  storage() {
    return this.page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
  }

  async settings() {
    return Object.fromEntries(await this.rows('key, value', 'settings'));
  }

  async tasks() {
    return Object.fromEntries((await this.rows('title, priority, is_done', 'tasks')).map(([title, priority, done]) => [title, done ? 'done' : priority]));
  }
}

/** Every test of the demo also fails on a console error, a warning or an uncaught exception. */
export const test = base.extend({
  demo: async ({ page }, use) => {
    const complaints = [];
    page.on('pageerror', error => complaints.push(error.message));
    page.on('console', message => {
      // Chromium itself reports the failed responses that tests stage.
      const isStaged = message.text().startsWith('Failed to load resource') && /\/(api|gateway)\//.test(message.location().url);
      // The harness renders in the browser from the demo's build, which is made for hydration.
      const isHarness = page.url().includes('harness') && message.text().includes('client-side rendering mode');
      if (['error', 'warning'].includes(message.type()) && !isStaged && !isHarness) complaints.push(message.text());
    });
    await use(new Demo(page));
    expect(complaints).toEqual([]);
  },
});
