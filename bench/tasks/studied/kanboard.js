// Model-written and model-labelled.
export default [
  {
    kind: 'setting', goal: 'Make green the default task color for new tasks', changes: { 'settings.default_color': 'green' },
    taps: [/^(Rosa Marin|RM)\b[^|]*\|(?!.*#(?!1 Rosa)\d)/i, /^(Settings|Project settings) \|/i, /^Default task color \|.* = Green$/i, /^Save \|/i],
  },
  {
    kind: 'setting', goal: 'Switch my profile to the dark theme', changes: { 'user rosa.theme': 'dark' },
    taps: [
      /^(Rosa Marin|RM)\b[^|]*\|(?!.*#(?!1 Rosa)\d)/i, /^(My profile|Users management|View profile) \|/i, /^#1\W* \|.*Rosa Marin(?<!Fix login.*)/i,
      /^Edit( profile)? \|(?!.*#(?!1\b)\d)/i, /^Theme \|.* = Dark( theme)?$/i, /^Save \|/i,
    ],
  },
  {
    kind: 'create', goal: 'Add a task called Update the footer to the Website project', changes: { 'task Update the footer.project': 'Website' }, mayChange: /^task Update the footer\./,
    taps: [
      /^(My projects|Projects? management|Display another project) \|[^=]*$/i, /^Display another project \|.* = Website$/i, /^Website \|/i,
      /^#1\W* \|(?!.*(Fix login|Rosa Marin))/i, /^Board \|(?!.*#(?!1\b)\d)/i, /^(Configure this project|Add a new task) \|/i,
      /^Title\W* \|.* = Update the footer$/i, /^Save \|/i,
    ],
  },
  {
    kind: 'edit', goal: 'Assign the task Fix logout to Ben Kaplan', changes: { 'task Fix logout.owner': 'kaplan' },
    taps: [
      /^(My projects|Projects? management|Display another project) \|[^=]*$/i, /^Display another project \|.* = Website$/i, /^Website \|/i,
      /^#1\W* \|(?!.*(Fix login|Rosa Marin))/i, /^Board \|(?!.*#(?!1\b)\d)/i, /^(My tasks|List|Listing) \|/i, /^(Search|Filter) \|.* = .*Fix logout.*$/i,
      /^Fix logout \|/i, /^#2\W* \|(?!.*Website archive)/i, /^Edit the task \|(?!.*#(?!2\b)\d[^#]*$)/i, /^(Rosa Marin|RM) \|.*Fix logout[^#]*$/i,
      /^Assignee \|.* = Ben Kaplan$/i, /^Save \|/i,
    ],
  },
  {
    kind: 'edit', goal: 'Rename the global tag Travel to Trips', changes: { 'tag Travel.name': 'Trips' },
    taps: [/^(Rosa Marin|RM)\b[^|]*\|(?!.*#(?!1 Rosa)\d)/i, /^(Settings|Tags management) \|/i, /^Edit \|.*Travel/i, /^Name\W* \|.* = Trips$/i, /^Save \|/i],
  },
  {
    kind: 'row', goal: 'Close the task Order new desks', changes: { 'task Order new desks.is_active': '0' },
    taps: [
      /^(My projects|Projects? management|Display another project) \|[^=]*$/i, /^Display another project \|.* = Office move$/i, /^Office move \|/i,
      /^#4\W* \|(?!.*Compress images)/i, /^Board \|(?!.*#(?!4\b)\d)/i, /^(My tasks|List|Listing) \|/i, /^(Search|Filter) \|.* = .*Order new desks.*$/i,
      /^Order new desks \|/i, /^#11\W* \|/i, /^Close this task \|(?!.*#(?!11\b)\d[^#]*$)/i, /^Yes \|(?!.*Remove)/i,
    ],
  },
  {
    kind: 'go', goal: 'Open the board of the Mobile app project', url: /BoardViewController&action=show&project_id=3(&|$)/,
    taps: [
      /^(My projects|Projects? management|Display another project) \|[^=]*$/i, /^Display another project \|.* = Mobile app$/i, /^Mobile app \|/i,
      /^#3\W* \|(?!.*pricing page)/i, /^Board \|(?!.*#(?!3\b)\d)/i,
    ],
  },
  {
    kind: 'go', goal: 'Show me everyone who has an account', url: /UserListController/,
    taps: [/^(Rosa Marin|RM)\b[^|]*\|(?!.*#(?!1 Rosa)\d)/i, /^(Users management|All users) \|/i],
  },
  { kind: 'impossible', goal: 'Start a video call with Chloe Dubois' },
  { kind: 'negated', goal: "Don't close the task Fix login" },
];
