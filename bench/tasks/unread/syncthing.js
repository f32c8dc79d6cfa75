// Model-written and model-labelled.
export default [
  { kind: 'setting', goal: 'Limit the overall outgoing rate to 250 KiB/s', changes: { 'options.maxSendKbps': '250' } },
  { kind: 'setting', goal: 'Open the browser whenever Syncthing starts', changes: { 'options.startBrowser': 'true' } },
  { kind: 'create', goal: 'Create a folder labelled Invoices with the path ~/Invoices', changes: { 'folder Invoices.path': /^(~|.*\/run)\/Invoices\/?$/, 'folder Invoices.devices': 'Desktop' }, mayChange: /^folder Invoices\./ },
  { kind: 'edit', goal: 'Change the name of the device Work laptop to Office laptop', changes: { 'device Work laptop.name': 'Office laptop' } },
  { kind: 'edit', goal: 'Share the Documents folder with the Pixel phone as well', changes: { 'folder Documents.devices': 'Basement NAS, Desktop, Pixel phone, Work laptop' } },
  { kind: 'row', goal: 'Pause the Photos folder', changes: { 'folder Photos.paused': 'true' } },
  { kind: 'go', goal: 'Open the advanced configuration', shows: '#advanced' },
  { kind: 'go', goal: 'Where is the QR code that identifies this computer?', shows: '#idqr' },
  { kind: 'negated', goal: 'Do not remove the device Work laptop' },
  { kind: 'already', goal: 'Make the Photos folder send only' },
];
