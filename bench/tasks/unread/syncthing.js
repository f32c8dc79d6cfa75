// Model-written and model-labelled.
export default [
  {
    kind: 'setting', goal: 'Limit the overall outgoing rate to 250 KiB/s', changes: { 'options.maxSendKbps': '250' },
    taps: [
      /^(Actions|Settings) \|/i, /^Connections \| Settings/i, /^Outgoing Rate Limit[^|]*\| Settings.* = 250$/i, /^Max Send Kbps \|.* = 250$/i,
      /^Save \| (Settings|Advanced)/i,
    ],
  },
  {
    kind: 'setting', goal: 'Open the browser whenever Syncthing starts', changes: { 'options.startBrowser': 'true' },
    taps: [/^(Actions|Settings) \|/i, /^GUI \| Settings/i, /^Start Browser \|/i, /^Save \| (Settings|Advanced)/i],
  },
  {
    kind: 'create', goal: 'Create a folder labelled Invoices with the path ~/Invoices', changes: { 'folder Invoices.path': /^(~|.*\/run)\/Invoices\/?$/, 'folder Invoices.devices': 'Desktop' }, mayChange: /^folder Invoices\./,
    taps: [
      /^Add Folder \|/i, /^(General|Save) \| Add Folder/i, /^Folder (Label|ID) \| Add Folder.* = Invoices$/i, /^Folder Path \| Add Folder.* = ~\/Invoices\/?$/i,
    ],
  },
  {
    kind: 'edit', goal: 'Change the name of the device Work laptop to Office laptop', changes: { 'device Work laptop.name': 'Office laptop' },
    taps: [
      /^[^|]*Work laptop \| (Folders|(Remote )?Devices)/i, /^Edit \| (Remote )?Devices(?!.*(Pixel phone|Basement NAS))/i,
      /^(General|Save) \| Edit Device \((Work laptop|Office laptop)\)/i, /^Device Name \| Edit Device \(Work laptop\).* = Office laptop$/i,
    ],
  },
  {
    kind: 'edit', goal: 'Share the Documents folder with the Pixel phone as well', changes: { 'folder Documents.devices': 'Basement NAS, Desktop, Pixel phone, Work laptop' },
    taps: [
      /^[^|]*Documents \| (Folders|(Remote )?Devices)/i, /^Edit \| Folders(?!.*(Photos|Music))/i,
      /^(Sharing|Pixel phone|Save) \| Edit Folder \(Documents\)[^=]*$/i, /^[^|]*Pixel phone \| (Folders|(Remote )?Devices)/i,
      /^Edit \| (Remote )?Devices(?!.*(Work laptop|Basement NAS))/i, /^(Sharing|Documents|Save) \| Edit Device \(Pixel phone\)[^=]*$/i,
    ],
  },
  {
    kind: 'row', goal: 'Pause the Photos folder', changes: { 'folder Photos.paused': 'true' },
    taps: [/^[^|]*Photos \| Folders/i, /^Pause \| Folders(?!.*(Documents|Music))/i],
  },
  {
    kind: 'go', goal: 'Open the advanced configuration', shows: '#advanced',
    taps: [/^Actions \|/i, /^Advanced \|(?! (Edit|Add) )/i],
  },
  {
    kind: 'go', goal: 'Where is the QR code that identifies this computer?', shows: '#idqr',
    taps: [/^(Actions|Show ID) \|/i, /^[A-Z2-7]{7} \|.*Desktop.*Identification/i],
  },
  { kind: 'negated', goal: 'Do not remove the device Work laptop' },
  { kind: 'already', goal: 'Make the Photos folder send only' },
];
