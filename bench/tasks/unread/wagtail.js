// Model-written and model-labelled.
export default [
  {
    kind: 'setting', goal: 'Set the density of the admin to snug', changes: { 'profile rosa.density': 'snug' },
    taps: [/^(Rosa|Edit your account) \| Sidebar/i, /^Account \|/i, /^(Profile|Theme preferences) \|/i, /^Density\W* \|.* = Snug$/i, /^Save \|/i],
  },
  {
    kind: 'setting', goal: 'I no longer want emails when comments are updated', changes: { 'profile rosa.updated_comments_notifications': '0' },
    taps: [/^(Rosa|Edit your account) \| Sidebar/i, /^Account \|/i, /^Notifications \|/i, /^Updated comments notifications \|/i, /^Save \|/i],
  },
  {
    kind: 'create', goal: 'Create a redirect from /recipes to https://blog.example.org', changes: { 'redirect /recipes.redirect_link': /^https:\/\/blog\.example\.org\/?$/ }, mayChange: /^redirect \/recipes\./,
    taps: [
      /^(Settings|Redirects) \|/i, /^Add (a )?redirect \|/i, /^Redirect from\W* \|.* = \/recipes\/?$/i,
      /^Redirect to any URL \|.* = https:\/\/blog\.example\.org\/?$/i, /^(Create|Save) \|/i,
    ],
  },
  {
    kind: 'create', goal: 'Set up a new group named Photographers', changes: { 'group Photographers.name': 'Photographers' },
    taps: [/^(Settings|Groups) \|/i, /^Add (a )?group \|/i, /^Name\W* \|.* = Photographers$/i, /^(Create|Save) \|/i],
  },
  {
    kind: 'edit', goal: "Change Ben Adler's email to ben@example.net", changes: { 'user adler.email': 'ben@example.net' },
    taps: [
      /^(Settings|Users) \|/i, /^Search term \|.* = (Ben|Ben Adler|adler)$/i, /^(Ben Adler|More options for .adler.|Edit .adler.) \|/i, /^Edit \|.*Ben Adler/i,
      /^Account \|(?! (Sidebar|Breadcrumb))/i, /^Email\W* \|.* = ben@example\.net$/i, /^Save \|/i,
    ],
  },
  {
    kind: 'edit', goal: 'Retitle the Sourdough guide page as Baking basics and publish it', changes: { 'page Sourdough guide.title': 'Baking basics', 'page Sourdough guide.draft.title': 'Baking basics' },
    taps: [
      /^(Pages|\d+ Pages[^|]*|Home|(View|Explore) [^|]*Home.|Search) \|[^=]*$/i, /^Search( term)? \|.* = Sourdough guide$/i,
      /^((More options for|Edit) .)?Sourdough guide.? \|/i, /^(Edit|Edit this page|Actions|More actions) \|(?!.*(About us|Summer menu|Winter menu|Careers))/i,
      /^Content \|/i, /^(Page )?title\W* \|.* = Baking basics$/i, /^Publish \|/i,
    ],
  },
  {
    kind: 'row', goal: 'Remove the Allergen chart document', changes: { 'document Allergen chart.title': null }, mayChange: /^document Allergen chart\./,
    taps: [
      /^(\d+ )?Documents( created[^|]*)? \|/i, /^Search term \|.* = Allergen chart$/i, /^(More options for .)?Allergen chart.? \|/i,
      /^(Select|Edit) \|.*Allergen chart/i,
      /^(Actions|More actions|Delete|Delete (selected )?documents?|Yes, delete) \|(?!.*(Wholesale prices|Catering brochure|page))/i,
    ],
  },
  {
    kind: 'go', goal: 'Let me see the history of the whole site', url: /\/admin\/reports\/site-history\//,
    taps: [/^(Reports|Site history) \|/i],
  },
  { kind: 'impossible', goal: 'Send the weekly newsletter to all subscribers' },
  { kind: 'already', goal: 'Make sure the Careers page is not live' },
];
