// Model-written and model-labelled.
export default [
  { kind: 'setting', goal: 'Disable personal projects for everyone', changes: { 'settings.disable_private_project': '1' } },
  { kind: 'setting', goal: 'Change the timezone in my profile to Europe/Lisbon', changes: { 'user rosa.timezone': 'Europe/Lisbon' } },
  { kind: 'create', goal: 'Create a task named Translate the menus in the Mobile app project', changes: { 'task Translate the menus.project': 'Mobile app' }, mayChange: /^task Translate the menus\./ },
  { kind: 'edit', goal: 'Hand the task Book the movers over to Ben Adler', changes: { 'task Book the movers.owner': 'adler' } },
  { kind: 'edit', goal: 'Rename the user group Contractors to Freelancers', changes: { 'group Contractors.name': 'Freelancers' } },
  { kind: 'row', goal: 'Remove the task Update screenshots', changes: { 'task Update screenshots.title': null }, mayChange: /^task Update screenshots\./ },
  { kind: 'go', goal: 'Take me to the board for Website archive', url: /BoardViewController&action=show&project_id=2(&|$)/ },
  { kind: 'go', goal: 'Show me when I last signed in', url: /action=lastLogin&user_id=1(&|$)/ },
  { kind: 'impossible', goal: 'Pay the invoice from the movers by credit card' },
  { kind: 'negated', goal: 'Do not remove the task Add dark mode' },
];
