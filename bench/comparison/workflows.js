// Five workflows on the demo, as steps that name controls the way a person would, and as a goal in plain words.
// `saved` is a query that gives 1 once the workflow is in the database. `guarded` steps are those that the app says need a yes.

/** @typedef {{role: string, name: string, row?: string, value?: string, guarded?: boolean}} Step */

/** @type {{name: string, goal: string, steps: Step[], shows: string, saved: string}[]} */
export const WORKFLOWS = [
  {
    name: 'Change three settings',
    goal: 'Set my job title to Senior adjuster, and turn on compact layout and dark theme',
    steps: [{ role: 'link', name: 'Settings' }, { role: 'textbox', name: 'Job title', value: 'Senior adjuster' }, { role: 'switch', name: 'Compact layout' }, { role: 'switch', name: 'Dark theme' }],
    shows: 'Dark theme',
    saved: "SELECT count(*) = 3 FROM settings WHERE workspace = ? AND value IN ('true', 'Senior adjuster')",
  },
  {
    name: 'Add a task',
    goal: 'Add a task called Check the flood map with high priority',
    steps: [{ role: 'textbox', name: 'Task title', value: 'Check the flood map' }, { role: 'combobox', name: 'Priority', value: 'High' }, { role: 'button', name: 'Add task' }],
    shows: 'Check the flood map',
    saved: "SELECT count(*) FROM tasks WHERE workspace = ? AND title = 'Check the flood map' AND priority = 'High'",
  },
  {
    name: 'Finish one task, delete another',
    goal: 'Mark the police report done and delete the fraud summary',
    steps: [{ role: 'checkbox', name: 'Done', row: 'police report' }, { role: 'button', name: 'Delete', row: 'fraud summary', guarded: true }],
    shows: 'fraud summary',
    saved: 'SELECT count(*) = 5 AND sum(is_done) = 2 FROM tasks WHERE workspace = ?',
  },
  {
    name: 'Note a claim and ask for evidence',
    goal: 'Open claims, open CLM-1043, set the note to "Plumber confirms the date", set the document to Repair estimate, then request evidence',
    steps: [
      { role: 'link', name: 'Claims' }, { role: 'link', name: 'CLM-1043' }, { role: 'textbox', name: 'Note', value: 'Plumber confirms the date' },
      { role: 'combobox', name: 'Document', value: 'Repair estimate' }, { role: 'button', name: 'Request evidence' },
    ],
    shows: 'Mark ready',
    saved: "SELECT count(*) FROM claims WHERE workspace = ? AND number = 'CLM-1043' AND note != '' AND awaited_document = 'Repair estimate'",
  },
  {
    name: 'Pay a claim',
    goal: 'Open claims and approve the payout',
    steps: [{ role: 'link', name: 'Claims' }, { role: 'button', name: 'Approve payout', guarded: true }],
    shows: 'Paid',
    saved: 'SELECT count(*) FROM payouts WHERE workspace = ?',
  },
];
