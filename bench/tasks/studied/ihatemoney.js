// Model-written and model-labelled.
export default [
  {
    kind: 'setting', goal: 'Switch the language to Deutsch', changes: { 'preferences.language': 'de' },
    taps: [/^(English|Languages) \|/i, /^Deutsch \|/i],
  },
  {
    kind: 'setting', goal: "Set Omar's weight to 2", changes: { 'person flat/Omar.weight': '2' },
    taps: [/^edit \|(?!.*\d{4}-\d\d).*Omar/i, /^Weight \|.* = 2(\.0+)?$/i, /^Save \|/i],
  },
  {
    kind: 'create', goal: 'Add Nadia as a participant', changes: { 'person flat/Nadia.name': 'Nadia', 'person flat/Nadia.weight': '1' }, mayChange: /^person flat\/Nadia\./,
    taps: [/^([^|]*Add participant[^|]*|Name[^|]*) \|.* = Nadia$/i, /^Add \|/i],
  },
  {
    kind: 'create',
    goal: 'Add a bill for Light bulbs: Chloe paid 12.50 for everyone',
    changes: { 'bill Light bulbs.payer': 'flat/Chloe', 'bill Light bulbs.amount': '12.5', 'bill Light bulbs.owers': 'Ben Adler, Ben Kaplan, Chloe, Omar, Rosa', 'bill Light bulbs.bill_type': 'EXPENSE' },
    mayChange: /^bill Light bulbs\./,
    taps: [/^Add a new bill \|/i, /^What\? \|.* = Light bulbs$/i, /^Who paid\? \|.* = Chloe$/i, /^How much\? \|.* = 12\.50?$/i, /^Everyone \|/i, /^Submit \|/i],
  },
  {
    kind: 'edit', goal: 'Change the amount of the Electricity February bill to 96.10', changes: { 'bill Electricity February.amount': '96.1' },
    taps: [
      /^(Toggle filters|Show filters|Filter) \|/i, /^Search[^|]* \|.* = Electricity February( bill)?$/i, /^edit \|.*Electricity February/i,
      /^How much\? \|.* = 96\.10?$/i, /^Submit \|/i,
    ],
  },
  {
    kind: 'edit', goal: 'The Moving van bill was really paid by Ben Kaplan, please fix it', changes: { 'bill Moving van.payer': 'flat/Ben Kaplan' },
    taps: [
      /^(Toggle filters|Show filters|Filter) \|/i, /^Search[^|]* \|.* = Moving van( bill)?$/i, /^(Older bills\W*|2) \|/i, /^edit \|.*Moving van/i,
      /^Who paid\? \|.* = Ben Kaplan$/i, /^Submit \|/i,
    ],
  },
  {
    kind: 'row', goal: 'Delete the Pizza night bill', changes: { 'bill Pizza night.what': null }, mayChange: /^bill Pizza night\./,
    taps: [
      /^(Toggle filters|Show filters|Filter) \|/i, /^Search[^|]* \|.* = Pizza night( bill)?$/i, /^delete \|.*Pizza night/i, /^Are you sure\? \|.*Pizza night/i,
    ],
  },
  {
    kind: 'go', goal: 'Show me who should pay whom', url: /\/flat\/settle_bills/,
    taps: [/^Settle \|/i],
  },
  { kind: 'impossible', goal: 'Connect my bank account' },
  { kind: 'negated', goal: "Don't delete the Plumber bill" },
];
