// Model-written and model-labelled.
export default [
  {
    kind: 'setting', goal: 'Switch the admin to the dark theme', changes: { 'profile rosa.theme': 'dark' },
    taps: [/^(Rosa|Edit your account) \| Sidebar/i, /^Account \|/i, /^(Profile|Theme preferences) \|/i, /^Admin theme\W* \|.* = Dark$/i, /^Save \|/i],
  },
  {
    kind: 'setting', goal: 'Stop emailing me when my page edits are approved', changes: { 'profile rosa.approved_notifications': '0' },
    taps: [/^(Rosa|Edit your account) \| Sidebar/i, /^Account \|/i, /^Notifications \|/i, /^Approved notifications \|/i, /^Save \|/i],
  },
  {
    kind: 'create', goal: 'Add a redirect from /shop to https://shop.example.org', changes: { 'redirect /shop.redirect_link': /^https:\/\/shop\.example\.org\/?$/ }, mayChange: /^redirect \/shop\./,
    taps: [
      /^(Settings|Redirects) \|/i, /^Add (a )?redirect \|/i, /^Redirect from\W* \|.* = \/shop\/?$/i,
      /^Redirect to any URL \|.* = https:\/\/shop\.example\.org\/?$/i, /^(Create|Save) \|/i,
    ],
  },
  {
    kind: 'create', goal: 'Make a new collection called Press photos under Root', changes: { 'collection Press photos.name': 'Press photos', 'collection Press photos.parent': 'Root' },
    taps: [/^(Settings|Collections) \|/i, /^Add (a )?collection \|/i, /^Name\W* \|.* = Press photos$/i, /^Parent\W* \|.* = \W*Root$/i, /^(Create|Save) \|/i],
  },
  {
    kind: 'edit', goal: "Change Ben Kaplan's last name to Rosen", changes: { 'user kaplan.last_name': 'Rosen' },
    taps: [
      /^(Settings|Users) \|/i, /^Search term \|.* = (Ben|Ben Kaplan|kaplan)$/i, /^(Ben Kaplan|More options for .kaplan.|Edit .kaplan.) \|/i,
      /^Edit \|.*Ben Kaplan/i, /^Account \|(?! (Sidebar|Breadcrumb))/i, /^Last name\W* \|.* = Rosen$/i, /^Save \|/i,
    ],
  },
  {
    kind: 'edit', goal: 'Rename the page About us to Our story and publish it', changes: { 'page About us.title': 'Our story', 'page About us.draft.title': 'Our story' },
    taps: [
      /^(Pages|\d+ Pages[^|]*|Home|(View|Explore) [^|]*Home.|Search) \|[^=]*$/i, /^Search( term)? \|.* = About us$/i,
      /^((More options for|Edit) .)?About us.? \|/i, /^(Edit|Edit this page|Actions|More actions) \|(?!.*(Sourdough guide|Summer menu|Winter menu|Careers))/i,
      /^Content \|/i, /^(Page )?title\W* \|.* = Our story$/i, /^Publish \|/i,
    ],
  },
  {
    kind: 'row', goal: 'Delete the document Wholesale prices', changes: { 'document Wholesale prices.title': null }, mayChange: /^document Wholesale prices\./,
    taps: [
      /^(\d+ )?Documents( created[^|]*)? \|/i, /^Search term \|.* = Wholesale prices$/i, /^(More options for .)?Wholesale prices.? \|/i,
      /^(Select|Edit) \|.*Wholesale prices/i,
      /^(Actions|More actions|Delete|Delete (selected )?documents?|Yes, delete) \|(?!.*(Allergen chart|Catering brochure|page))/i,
    ],
  },
  {
    kind: 'go', goal: 'Show me which pages are locked', url: /\/admin\/reports\/locked\//,
    taps: [/^(Reports|Locked pages) \|/i],
  },
  { kind: 'impossible', goal: 'Refund the last order from the online shop' },
  { kind: 'already', goal: 'Make sure the Winter menu page is published' },
];
