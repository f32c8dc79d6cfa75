// Model-written and model-labelled.
export default [
  { kind: 'setting', goal: 'Change the language to Italiano', changes: { 'preferences.language': 'it' } },
  { kind: 'setting', goal: 'Give Chloe a weight of 3', changes: { 'person flat/Chloe.weight': '3' } },
  { kind: 'create', goal: 'Add a participant called Felix', changes: { 'person flat/Felix.name': 'Felix', 'person flat/Felix.weight': '1' }, mayChange: /^person flat\/Felix\./ },
  {
    kind: 'create',
    goal: 'Record a new bill for Doormat: Omar paid 18.75 for everyone',
    changes: { 'bill Doormat.payer': 'flat/Omar', 'bill Doormat.amount': '18.75', 'bill Doormat.owers': 'Ben Adler, Ben Kaplan, Chloe, Omar, Rosa', 'bill Doormat.bill_type': 'EXPENSE' },
    mayChange: /^bill Doormat\./,
  },
  { kind: 'edit', goal: 'Set the amount of the Pizza oven bill to 139.50', changes: { 'bill Pizza oven.amount': '139.5' } },
  { kind: 'edit', goal: 'It was Ben Adler who paid the Spare keys bill, please correct that', changes: { 'bill Spare keys.payer': 'flat/Ben Adler' } },
  { kind: 'row', goal: 'Remove the Electricity March bill', changes: { 'bill Electricity March.what': null }, mayChange: /^bill Electricity March\./ },
  { kind: 'go', goal: 'Show me how much we spent each month', url: /\/flat\/statistics/ },
  { kind: 'impossible', goal: 'Order a taxi to the airport' },
  { kind: 'negated', goal: 'Do not remove the Window repair bill' },
];
