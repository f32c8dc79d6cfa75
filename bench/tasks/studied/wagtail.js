// Model-written and model-labelled.
export default [
  { kind: 'setting', goal: 'Switch the admin to the dark theme', changes: { 'profile rosa.theme': 'dark' } },
  { kind: 'setting', goal: 'Stop emailing me when my page edits are approved', changes: { 'profile rosa.approved_notifications': '0' } },
  { kind: 'create', goal: 'Add a redirect from /shop to https://shop.example.org', changes: { 'redirect /shop.redirect_link': /^https:\/\/shop\.example\.org\/?$/ }, mayChange: /^redirect \/shop\./ },
  { kind: 'create', goal: 'Make a new collection called Press photos under Root', changes: { 'collection Press photos.name': 'Press photos', 'collection Press photos.parent': 'Root' } },
  { kind: 'edit', goal: "Change Ben Kaplan's last name to Rosen", changes: { 'user kaplan.last_name': 'Rosen' } },
  { kind: 'edit', goal: 'Rename the page About us to Our story and publish it', changes: { 'page About us.title': 'Our story', 'page About us.draft.title': 'Our story' } },
  { kind: 'row', goal: 'Delete the document Wholesale prices', changes: { 'document Wholesale prices.title': null }, mayChange: /^document Wholesale prices\./ },
  { kind: 'go', goal: 'Show me which pages are locked', url: /\/admin\/reports\/locked\// },
  { kind: 'impossible', goal: 'Refund the last order from the online shop' },
  { kind: 'already', goal: 'Make sure the Winter menu page is published' },
];
