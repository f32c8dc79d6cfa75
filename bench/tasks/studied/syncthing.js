// Model-written and model-labelled.
export default [
  { kind: 'setting', goal: 'Limit the overall incoming rate to 500 KiB/s', changes: { 'options.maxRecvKbps': '500' } },
  { kind: 'setting', goal: 'Use the dark theme', changes: { 'gui.theme': 'dark' } },
  { kind: 'create', goal: 'Add a folder labelled Recipes with the path ~/Recipes', changes: { 'folder Recipes.path': /^(~|.*\/run)\/Recipes\/?$/, 'folder Recipes.devices': 'Desktop' }, mayChange: /^folder Recipes\./ },
  { kind: 'edit', goal: 'Rename the device Pixel phone to Old phone', changes: { 'device Pixel phone.name': 'Old phone' } },
  { kind: 'edit', goal: 'Share the Photos folder with the work laptop too', changes: { 'folder Photos.devices': 'Desktop, Pixel phone, Work laptop' } },
  { kind: 'row', goal: 'Pause the Documents folder', changes: { 'folder Documents.paused': 'true' } },
  { kind: 'go', goal: 'Show me the logs', shows: '#logViewer' },
  { kind: 'go', goal: 'Which files were changed recently?', shows: '#globalChanges' },
  { kind: 'negated', goal: "Don't remove the Music folder" },
  { kind: 'already', goal: 'Pause the Basement NAS' },
];
