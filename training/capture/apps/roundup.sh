#!/usr/bin/env bash
# Serves Roundup's classic tracker on port 4400.
set -euo pipefail

home=${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/roundup
if [ ! -x "$home/venv/bin/roundup-server" ]; then
  python3 -m venv "$home/venv"
  "$home/venv/bin/pip" install roundup==2.6.0
fi
export PATH=$home/venv/bin:$PATH

# Roundup does not serve as root, and another user cannot read root's cache, so it runs from a copy.
cd "$(mktemp -d)"
cp -r "$home"/venv/lib/*/site-packages/roundup .
# Mail goes to a file instead of a server.
roundup-admin -i tracker install classic sqlite \
  "tracker_web=http://127.0.0.1:4400/bikes/,mail_domain=example.org,mail_host=localhost,mail_debug=$PWD/tracker/mail.log" >/dev/null
roundup-admin -i tracker initialise demo
python - <<'PY'
from roundup import date, instance, password

db = instance.open('tracker').open('admin')
db.tx_Source = 'cli'
db.user.set('1', realname='Nora Lindqvist', address='nora@example.org')
for login, name, organisation in [
    ('amir', 'Amir Haddad', 'Workshop'), ('bea', 'Beatriz Costa', 'Support'), ('dan.k', 'Dan Keller', 'Workshop'),
    ('dan.o', 'Dan Okafor', 'Finance'), ('hana', 'Hana Sato', 'Design'), ('luc', 'Luc Moreau', 'Support'),
]:
    db.user.create(username=login, realname=name, organisation=organisation, address=f'{login}@example.org', roles='User',
                   password=password.Password('demo', config=db.config))
for name in ['android', 'billing', 'docks', 'ios', 'maps', 'security']:
    db.keyword.create(name=name)
for title, priority, status, owner, keyword, note in [
    ('Card charged twice', 'critical', 'in-progress', 'dan.o', 'billing', 'Two riders paid double on Monday.'),
    ('Unlock fails on Android', 'urgent', 'chatting', 'amir', 'android', 'The lock beeps and stays shut.'),
    ('Unlock fails on iPhone', 'urgent', 'testing', 'admin', 'ios', 'Bluetooth times out.'),
    ('Map shows empty docks as full', 'bug', 'unread', None, 'maps', 'Seen at the harbour station.'),
    ('Receipt has wrong VAT', 'bug', 'need-eg', 'dan.o', 'billing', 'The old rate is still printed.'),
    ('Password reset mail is slow', 'bug', 'deferred', 'bea', 'security', 'It takes an hour to arrive.'),
    ('Reserve a bike ahead', 'feature', 'chatting', 'admin', 'docks', 'Ten minutes would be enough.'),
    ('Family subscription', 'feature', 'unread', None, 'billing', 'One bill for four riders.'),
    ('Night colours for the map', 'wish', 'unread', 'hana', 'maps', 'It is too bright after dark.'),
    ('Old logo on dock screens', 'wish', 'resolved', 'hana', 'docks', 'Replaced in the spring.'),
]:
    message = db.msg.create(content=note, author='4', date=date.Date())
    db.issue.create(title=title, priority=priority, status=status, assignedto=owner, keyword=[keyword], messages=[message])
db.user.set('1', queries=[
    db.query.create(klass='issue', name=name, private_for='1', url=f'@columns=id,title,status,assignedto&@filter={field}&{field}={value}')
    for name, field, value in [('Billing backlog', 'keyword', 2), ('Map backlog', 'keyword', 5), ('Waiting for QA', 'status', 6), ('Wish list', 'priority', 5)]
])
db.commit()
PY

unprivileged=()
if [ "$(id -u)" = 0 ]; then
  chown -R nobody .
  unprivileged=(-u nobody)
fi
exec /usr/bin/python3 -m roundup.scripts.roundup_server "${unprivileged[@]}" -n 127.0.0.1 -p 4400 -t thread bikes=tracker
