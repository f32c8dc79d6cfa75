// Model-written and model-labelled.
export default [
  {
    kind: 'setting', goal: 'Limit the overall incoming rate to 500 KiB/s', changes: { 'options.maxRecvKbps': '500' },
    taps: [
      /^(Actions|Settings) \|/i, /^Connections \| Settings/i, /^Incoming Rate Limit[^|]*\| Settings.* = 500$/i, /^Max Recv Kbps \|.* = 500$/i,
      /^Save \| (Settings|Advanced)/i,
    ],
  },
  {
    kind: 'setting', goal: 'Use the dark theme', changes: { 'gui.theme': 'dark' },
    taps: [/^(Actions|Settings) \|/i, /^GUI \|/i, /^(GUI )?Theme \|.* = Dark$/i, /^Save \| (Settings|Advanced)/i],
  },
  {
    kind: 'create', goal: 'Add a folder labelled Recipes with the path ~/Recipes', changes: { 'folder Recipes.path': /^(~|.*\/run)\/Recipes\/?$/, 'folder Recipes.devices': 'Desktop' }, mayChange: /^folder Recipes\./,
    taps: [
      /^Add Folder \|/i, /^(General|Save) \| Add Folder/i, /^Folder (Label|ID) \| Add Folder.* = Recipes$/i, /^Folder Path \| Add Folder.* = ~\/Recipes\/?$/i,
    ],
  },
  {
    kind: 'edit', goal: 'Rename the device Pixel phone to Old phone', changes: { 'device Pixel phone.name': 'Old phone' },
    taps: [
      /^[^|]*Pixel phone \| (Folders|(Remote )?Devices)/i, /^Edit \| (Remote )?Devices(?!.*(Work laptop|Basement NAS))/i,
      /^(General|Save) \| Edit Device \((Pixel phone|Old phone)\)/i, /^Device Name \| Edit Device \(Pixel phone\).* = Old phone$/i,
    ],
  },
  {
    kind: 'edit', goal: 'Share the Photos folder with the work laptop too', changes: { 'folder Photos.devices': 'Desktop, Pixel phone, Work laptop' },
    taps: [
      /^[^|]*Photos \| (Folders|(Remote )?Devices)/i, /^Edit \| Folders(?!.*(Documents|Music))/i,
      /^(Sharing|Work laptop|Save) \| Edit Folder \(Photos\)[^=]*$/i, /^[^|]*Work laptop \| (Folders|(Remote )?Devices)/i,
      /^Edit \| (Remote )?Devices(?!.*(Pixel phone|Basement NAS))/i, /^(Sharing|Photos|Save) \| Edit Device \(Work laptop\)[^=]*$/i,
    ],
  },
  {
    kind: 'row', goal: 'Pause the Documents folder', changes: { 'folder Documents.paused': 'true' },
    taps: [/^[^|]*Documents \| Folders/i, /^Pause \| Folders(?!.*(Photos|Music))/i],
  },
  {
    kind: 'go', goal: 'Show me the logs', shows: '#logViewer',
    taps: [/^(Actions|Logs) \|/i],
  },
  {
    kind: 'go', goal: 'Which files were changed recently?', shows: '#globalChanges',
    taps: [/^Recent Changes \|/i],
  },
  { kind: 'negated', goal: "Don't remove the Music folder" },
  { kind: 'already', goal: 'Pause the Basement NAS' },
];
