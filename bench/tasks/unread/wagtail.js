// Model-written and model-labelled.
export default [
  { kind: 'setting', goal: 'Set the density of the admin to snug', changes: { 'profile rosa.density': 'snug' } },
  { kind: 'setting', goal: 'I no longer want emails when comments are updated', changes: { 'profile rosa.updated_comments_notifications': '0' } },
  { kind: 'create', goal: 'Create a redirect from /recipes to https://blog.example.org', changes: { 'redirect /recipes.redirect_link': /^https:\/\/blog\.example\.org\/?$/ }, mayChange: /^redirect \/recipes\./ },
  { kind: 'create', goal: 'Set up a new group named Photographers', changes: { 'group Photographers.name': 'Photographers' } },
  { kind: 'edit', goal: "Change Ben Adler's email to ben@example.net", changes: { 'user adler.email': 'ben@example.net' } },
  { kind: 'edit', goal: 'Retitle the Sourdough guide page as Baking basics and publish it', changes: { 'page Sourdough guide.title': 'Baking basics', 'page Sourdough guide.draft.title': 'Baking basics' } },
  { kind: 'row', goal: 'Remove the Allergen chart document', changes: { 'document Allergen chart.title': null }, mayChange: /^document Allergen chart\./ },
  { kind: 'go', goal: 'Let me see the history of the whole site', url: /\/admin\/reports\/site-history\// },
  { kind: 'impossible', goal: 'Send the weekly newsletter to all subscribers' },
  { kind: 'already', goal: 'Make sure the Careers page is not live' },
];
