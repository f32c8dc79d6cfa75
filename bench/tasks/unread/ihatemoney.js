// Model-written and model-labelled.
export default [
  {
    kind: 'setting', goal: 'Change the language to Italiano', changes: { 'preferences.language': 'it' },
    taps: [/^(English|Languages) \|/i, /^Italiano \|/i],
  },
  {
    kind: 'setting', goal: 'Give Chloe a weight of 3', changes: { 'person flat/Chloe.weight': '3' },
    taps: [/^edit \|(?!.*\d{4}-\d\d).*Chloe/i, /^Weight \|.* = 3(\.0+)?$/i, /^Save \|/i],
  },
  {
    kind: 'create', goal: 'Add a participant called Felix', changes: { 'person flat/Felix.name': 'Felix', 'person flat/Felix.weight': '1' }, mayChange: /^person flat\/Felix\./,
    taps: [/^([^|]*Add participant[^|]*|Name[^|]*) \|.* = Felix$/i, /^Add \|/i],
  },
  {
    kind: 'create',
    goal: 'Record a new bill for Doormat: Omar paid 18.75 for everyone',
    changes: { 'bill Doormat.payer': 'flat/Omar', 'bill Doormat.amount': '18.75', 'bill Doormat.owers': 'Ben Adler, Ben Kaplan, Chloe, Omar, Rosa', 'bill Doormat.bill_type': 'EXPENSE' },
    mayChange: /^bill Doormat\./,
    taps: [/^Add a new bill \|/i, /^What\? \|.* = Doormat$/i, /^Who paid\? \|.* = Omar$/i, /^How much\? \|.* = 18\.75$/i, /^Everyone \|/i, /^Submit \|/i],
  },
  {
    kind: 'edit', goal: 'Set the amount of the Pizza oven bill to 139.50', changes: { 'bill Pizza oven.amount': '139.5' },
    taps: [
      /^(Toggle filters|Show filters|Filter) \|/i, /^Search[^|]* \|.* = Pizza oven( bill)?$/i, /^edit \|.*Pizza oven/i, /^How much\? \|.* = 139\.50?$/i,
      /^Submit \|/i,
    ],
  },
  {
    kind: 'edit', goal: 'It was Ben Adler who paid the Spare keys bill, please correct that', changes: { 'bill Spare keys.payer': 'flat/Ben Adler' },
    taps: [
      /^(Toggle filters|Show filters|Filter) \|/i, /^Search[^|]* \|.* = Spare keys( bill)?$/i, /^(Older bills\W*|2) \|/i, /^edit \|.*Spare keys/i,
      /^Who paid\? \|.* = Ben Adler$/i, /^Submit \|/i,
    ],
  },
  {
    kind: 'row', goal: 'Remove the Electricity March bill', changes: { 'bill Electricity March.what': null }, mayChange: /^bill Electricity March\./,
    taps: [
      /^(Toggle filters|Show filters|Filter) \|/i, /^Search[^|]* \|.* = Electricity March( bill)?$/i, /^delete \|.*Electricity March/i,
      /^Are you sure\? \|.*Electricity March/i,
    ],
  },
  {
    kind: 'go', goal: 'Show me how much we spent each month', url: /\/flat\/statistics/,
    taps: [/^Statistics \|/i],
  },
  { kind: 'impossible', goal: 'Order a taxi to the airport' },
  { kind: 'negated', goal: 'Do not remove the Window repair bill' },
];
