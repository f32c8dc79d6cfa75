// Whole tasks with the real model. Each is judged by the database, and by what the run says of itself.
import { expect, test } from '../support/demo.js';

const [HAIL, SHOP, POLICE, PLUMBER, FRAUD, ROOF] = [
  'Review the hail damage photos', 'Call the body shop about the estimate', 'Request the police report',
  'Chase the plumber’s invoice', 'File the quarterly fraud summary', 'Book the roof inspection',
];
const GONE = null;

/** Where it starts, the request, and every change that it should make. */
const TASKS = [
  ['/', 'Turn on dark theme', { dark_theme: 'true' }],
  ['/', 'switch to dark mode', { dark_theme: 'true' }],
  ['/', 'enable compcat layout', { compact_layout: 'true' }],
  ['/', 'turn off notification sounds', { sounds: 'false' }],
  ['/', 'mute the sounds', { sounds: 'false' }],
  ['/', 'no more desktop alerts please', { desktop_alerts: 'false' }],
  ['/', 'send me the weekly digest', { weekly_digest: 'true' }],
  ['/', 'hide finished tasks', { hide_finished: 'true' }],
  ['/', "don't show the summary cards", { show_summary: 'false' }],
  ['/', 'make the text large', { text_size: 'Large' }],
  ['/', 'assign new claims automatically', { auto_assign: 'true' }],
  ['/', 'Set my job title to Senior adjuster', { job_title: 'Senior adjuster' }],
  ['/', 'change my display name to Night Desk', { display_name: 'Night Desk' }],
  ['/', 'my email address is desk@example.com', { email: 'desk@example.com' }],
  ['/', 'set the approval limit to 12000', { approval_limit: '12000' }],
  ['/', 'change the currency to euro', { currency: 'Euro' }],
  ['/', 'turn on compact layout and dark theme', { compact_layout: 'true', dark_theme: 'true' }],
  ['/', 'open settings, then turn off desktop alerts', { desktop_alerts: 'false' }],
  ['/settings', 'use small text', { text_size: 'Small' }],
  ['/settings', 'set the time zone to Berlin', { time_zone: 'Berlin' }],
  ['/settings', 'put +44 20 7946 0000 as my phone number', { phone: '+44 20 7946 0000' }],
  ['/settings', 'set my signature to "Kind regards, and thanks"', { signature: 'Kind regards, and thanks' }],
  ['/settings', 'set the reminder lead time to 6', { reminder_hours: '6' }],
  ['/settings', 'set out of office until to 2031-04-09', { away_until: '2031-04-09' }],
  ['/settings', 'turn desktop alerts and notification sounds off', { desktop_alerts: 'false', sounds: 'false' }],
  ['/settings', 'set job title to Team lead and currency to Swiss franc', { job_title: 'Team lead', currency: 'Swiss franc' }],
  ['/settings', "it's too bright in here, turn on the dark theme", { dark_theme: 'true' }],
  ['/settings', 'turn on the weekly digest but leave the sounds alone', { weekly_digest: 'true' }],
  ['/settings', 'turn off desktop alerts, not the sounds', { desktop_alerts: 'false' }],
  ['/settings', 'keep desktop alerts on', {}],
  ['/settings', 'turn off dark theme', {}],
  ['/', 'mark the hail photos as done', { [HAIL]: 'done' }],
  ['/', 'tick off the body shop call', { [SHOP]: 'done' }],
  ['/', 'the roof inspection is not done, untick it', { [ROOF]: 'Normal' }],
  ['/', 'mark the police report done and the fraud summary done', { [POLICE]: 'done', [FRAUD]: 'done' }],
  ['/', 'delete the plumber task', { [PLUMBER]: GONE }],
  ['/', 'remove the quarterly fraud summary', { [FRAUD]: GONE }],
  ['/', 'set the task title to Ring the surveyor and press Add task', { 'Ring the surveyor': 'Normal' }],
  ['/', 'add a task called Check the flood map', { 'Check the flood map': 'Normal' }],
  ['/settings', 'set the task title to Audit March, set the priority to High, then add the task', { 'Audit March': 'High' }],
  ['/', 'mark the police report done and turn on compact layout', { [POLICE]: 'done', compact_layout: 'true' }],
  ['/', 'add a low priority task to order toner and paper', { 'order toner and paper': 'Low' }],
  ['/settings', 'raise the approval limit to 12,500, thanks', { approval_limit: '12500' }],
  ['/settings', 'set the reminder lead time to 2 days', { reminder_hours: '48' }],
  ['/settings', 'set the reminder lead time to 90 minutes', {}],
  ['/', 'delete the dentist task', {}],
];

/** Every run must say that it is done, but for these, which cannot be. */
const IMPOSSIBLE = ['delete the dentist task', 'set the reminder lead time to 90 minutes'];

for (const [path, goal, expected] of TASKS) {
  test(`task: ${goal}`, async ({ demo, page }) => {
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await demo.open(path);
    const before = await demo.tasks(), turn = await demo.insist(goal);

    const after = await demo.tasks(), changes = await demo.settings();
    for (const title of Object.keys({ ...before, ...after })) if (before[title] !== after[title]) changes[title] = after[title] ?? GONE;
    expect(changes).toEqual(expected);
    await expect(turn).toHaveAttribute('data-usher-result', IMPOSSIBLE.includes(goal) ? 'abstained' : 'completed');
  });
}
