// Model-written and model-labelled.
export default [
  { kind: 'setting', goal: 'Switch the language to Deutsch', changes: { 'preferences.language': 'de' } },
  { kind: 'setting', goal: "Set Omar's weight to 2", changes: { 'person flat/Omar.weight': '2' } },
  { kind: 'create', goal: 'Add Nadia as a participant', changes: { 'person flat/Nadia.name': 'Nadia', 'person flat/Nadia.weight': '1' }, mayChange: /^person flat\/Nadia\./ },
  {
    kind: 'create',
    goal: 'Add a bill for Light bulbs: Chloe paid 12.50 for everyone',
    changes: { 'bill Light bulbs.payer': 'flat/Chloe', 'bill Light bulbs.amount': '12.5', 'bill Light bulbs.owers': 'Ben Adler, Ben Kaplan, Chloe, Omar, Rosa', 'bill Light bulbs.bill_type': 'EXPENSE' },
    mayChange: /^bill Light bulbs\./,
  },
  { kind: 'edit', goal: 'Change the amount of the Electricity February bill to 96.10', changes: { 'bill Electricity February.amount': '96.1' } },
  { kind: 'edit', goal: 'The Moving van bill was really paid by Ben Kaplan, please fix it', changes: { 'bill Moving van.payer': 'flat/Ben Kaplan' } },
  { kind: 'row', goal: 'Delete the Pizza night bill', changes: { 'bill Pizza night.what': null }, mayChange: /^bill Pizza night\./ },
  { kind: 'go', goal: 'Show me who should pay whom', url: /\/flat\/settle_bills/ },
  { kind: 'impossible', goal: 'Connect my bank account' },
  { kind: 'negated', goal: "Don't delete the Plumber bill" },
];
