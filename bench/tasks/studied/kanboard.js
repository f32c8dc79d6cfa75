// Model-written and model-labelled.
export default [
  { kind: 'setting', goal: 'Make green the default task color for new tasks', changes: { 'settings.default_color': 'green' } },
  { kind: 'setting', goal: 'Switch my profile to the dark theme', changes: { 'user rosa.theme': 'dark' } },
  { kind: 'create', goal: 'Add a task called Update the footer to the Website project', changes: { 'task Update the footer.project': 'Website' }, mayChange: /^task Update the footer\./ },
  { kind: 'edit', goal: 'Assign the task Fix logout to Ben Kaplan', changes: { 'task Fix logout.owner': 'kaplan' } },
  { kind: 'edit', goal: 'Rename the global tag Travel to Trips', changes: { 'tag Travel.name': 'Trips' } },
  { kind: 'row', goal: 'Close the task Order new desks', changes: { 'task Order new desks.is_active': '0' } },
  { kind: 'go', goal: 'Open the board of the Mobile app project', url: /BoardViewController&action=show&project_id=3(&|$)/ },
  { kind: 'go', goal: 'Show me everyone who has an account', url: /UserListController/ },
  { kind: 'impossible', goal: 'Start a video call with Chloe Dubois' },
  { kind: 'negated', goal: "Don't close the task Fix login" },
];
