// Model-written and model-labelled.
export default [
  {
    kind: 'setting', goal: 'Disable personal projects for everyone', changes: { 'settings.disable_private_project': '1' },
    taps: [/^(Rosa Marin|RM)\b[^|]*\|(?!.*#(?!1 Rosa)\d)/i, /^(Settings|Project settings) \|/i, /^Disable personal projects \|/i, /^Save \|/i],
  },
  {
    kind: 'setting', goal: 'Change the timezone in my profile to Europe/Lisbon', changes: { 'user rosa.timezone': 'Europe/Lisbon' },
    taps: [
      /^(Rosa Marin|RM)\b[^|]*\|(?!.*#(?!1 Rosa)\d)/i, /^(My profile|Users management|View profile) \|/i, /^#1\W* \|.*Rosa Marin(?<!Fix login.*)/i,
      /^Edit( profile)? \|(?!.*#(?!1\b)\d)/i, /^Timezone \|.* = Europe\/Lisbon$/i, /^Save \|/i,
    ],
  },
  {
    kind: 'create', goal: 'Create a task named Translate the menus in the Mobile app project', changes: { 'task Translate the menus.project': 'Mobile app' }, mayChange: /^task Translate the menus\./,
    taps: [
      /^(My projects|Projects? management|Display another project) \|[^=]*$/i, /^Display another project \|.* = Mobile app$/i, /^Mobile app \|/i,
      /^#3\W* \|(?!.*pricing page)/i, /^Board \|(?!.*#(?!3\b)\d)/i, /^(Configure this project|Add a new task) \|/i, /^Title\W* \|.* = Translate the menus$/i,
      /^Save \|/i,
    ],
  },
  {
    kind: 'edit', goal: 'Hand the task Book the movers over to Ben Adler', changes: { 'task Book the movers.owner': 'adler' },
    taps: [
      /^(My projects|Projects? management|Display another project) \|[^=]*$/i, /^Display another project \|.* = Office move$/i, /^Office move \|/i,
      /^#4\W* \|(?!.*Compress images)/i, /^Board \|(?!.*#(?!4\b)\d)/i, /^(My tasks|List|Listing) \|/i, /^(Search|Filter) \|.* = .*Book the movers.*$/i,
      /^Book the movers \|/i, /^#10\W* \|/i, /^Edit the task \|(?!.*#(?!10\b)\d[^#]*$)/i, /^(Rosa Marin|RM) \|.*Book the movers[^#]*$/i,
      /^Assignee \|.* = Ben Adler$/i, /^Save \|/i,
    ],
  },
  {
    kind: 'edit', goal: 'Rename the user group Contractors to Freelancers', changes: { 'group Contractors.name': 'Freelancers' },
    taps: [
      /^(Rosa Marin|RM)\b[^|]*\|(?!.*#(?!1 Rosa)\d)/i, /^(Groups management|Users management|View all groups) \|/i,
      /^#3\W* \|(?!.*(Mobile app|pricing page|Kaplan))/i, /^Edit \|(?!.*#(?!3\b)\d[^#]*$)/i, /^Name\W* \|.* = Freelancers$/i, /^Save \|/i,
    ],
  },
  {
    kind: 'row', goal: 'Remove the task Update screenshots', changes: { 'task Update screenshots.title': null }, mayChange: /^task Update screenshots\./,
    taps: [
      /^(My projects|Projects? management|Display another project) \|[^=]*$/i, /^Display another project \|.* = Mobile app$/i, /^Mobile app \|/i,
      /^#3\W* \|(?!.*pricing page)/i, /^Board \|(?!.*#(?!3\b)\d)/i, /^(My tasks|List|Listing) \|/i, /^(Search|Filter) \|.* = .*Update screenshots.*$/i,
      /^Update screenshots \|/i, /^#8\W* \|/i, /^Remove \|(?!.*#(?!8\b)\d[^#]*$)/i, /^Yes \|(?!.*Close)/i,
    ],
  },
  {
    kind: 'go', goal: 'Take me to the board for Website archive', url: /BoardViewController&action=show&project_id=2(&|$)/,
    taps: [
      /^(My projects|Projects? management|Display another project) \|[^=]*$/i, /^Display another project \|.* = Website archive$/i, /^Website archive \|/i,
      /^#2\W* \|(?!.*Fix logout)/i, /^Board \|(?!.*#(?!2\b)\d)/i,
    ],
  },
  {
    kind: 'go', goal: 'Show me when I last signed in', url: /action=lastLogin&user_id=1(&|$)/,
    taps: [
      /^(Rosa Marin|RM)\b[^|]*\|(?!.*#(?!1 Rosa)\d)/i, /^(My profile|Users management|View profile) \|/i, /^#1\W* \|.*Rosa Marin(?<!Fix login.*)/i,
      /^Last logins \|(?!.*#(?!1\b)\d[^#]*$)/i,
    ],
  },
  { kind: 'impossible', goal: 'Pay the invoice from the movers by credit card' },
  { kind: 'negated', goal: 'Do not remove the task Add dark mode' },
];
