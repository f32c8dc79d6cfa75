#!/usr/bin/env bash
# Serves Debian 12's Roundcube 1.6.5 on port 4200, over a private Dovecot on port 4201. Needs root.
set -euo pipefail

if [ ! -d /usr/share/roundcube/plugins/archive ] || ! command -v dovecot >/dev/null; then
  DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -y --no-install-recommends \
    php-cli php-cgi 'roundcube-core=1.6.5*' 'roundcube-sqlite3=1.6.5*' 'roundcube-plugins=1.6.5*' dovecot-imapd
fi

# Dovecot reads mail as `nobody`, who cannot enter a home directory.
state=$(mktemp -d)
chmod 755 "$state"
trap 'kill $(jobs -p) 2>/dev/null || true; wait; rm -rf "$state"' EXIT

cat >"$state/dovecot.conf" <<CONF
base_dir = $state/run
state_dir = $state/lib
log_path = /dev/stderr
protocols = imap
listen = 127.0.0.1
ssl = no
mail_location = maildir:$state/mail
passdb {
  driver = static
  args = password=demo
}
userdb {
  driver = static
  args = uid=nobody gid=nogroup home=$state/mail
}
service imap-login {
  inet_listener imap {
    port = 4201
  }
}
CONF

cat >"$state/config.inc.php" <<CONF
<?php
\$config['db_dsnw'] = 'sqlite:///$state/roundcube.db';
\$config['imap_host'] = '127.0.0.1:4201';
\$config['smtp_host'] = '127.0.0.1:4202';
\$config['des_key'] = 'only-for-local-capture-1';
\$config['log_driver'] = 'stdout';
\$config['temp_dir'] = '$state';
\$config['mail_domain'] = 'example.org';
\$config['create_default_folders'] = true;
\$config['enable_spellcheck'] = false;
\$config['archive_mbox'] = 'Archive';
\$config['plugins'] = ['archive', 'markasjunk', 'zipdownload', 'newmail_notifier', 'attachment_reminder'];
CONF
cp /etc/roundcube/defaults.inc.php /etc/roundcube/mimetypes.php "$state"

python3 - "$state" <<'PY'
import mailbox, sqlite3, sys
from email.message import EmailMessage

state = sys.argv[1]
inbox = mailbox.Maildir(f'{state}/mail')
for folder in ['Archive', 'Receipts', 'Travel', 'Newsletters']:
    inbox.add_folder(folder)
people = ['Priya Nair', 'Tom Becker', 'Lena Fischer', 'Omar Haddad', 'Tom Walsh']
address = lambda name: name.lower().replace(' ', '.') + '@example.org'
for day, (sender, subject, flags) in enumerate([
    ('Priya Nair', 'Budget review on Friday', 'S'), ('Tom Becker', 'Photos from the hike', 'SF'),
    ('City Library', 'Your books are overdue', ''), ('Lena Fischer', 'Signed lease agreement', 'S'),
    ('Priya Nair', 'Lunch next week?', ''), ('Northwind Air', 'Boarding pass for Lisbon', 'S'),
], 3):
    mail = EmailMessage()
    mail['From'], mail['To'], mail['Subject'] = f'{sender} <{address(sender)}>', 'maya@example.org', subject
    mail['Date'] = f'{day} Mar 2025 09:30:00 +0000'
    mail.set_content('Hi Maya,\n\nDetails are below. Let me know what you think.\n')
    if 'lease' in subject:
        mail.add_attachment(b'lease', maintype='application', subtype='pdf', filename='lease.pdf')
        mail.add_attachment('2 keys', filename='inventory.txt')
    stored = mailbox.MaildirMessage(mail)
    stored.set_subdir('cur')
    stored.set_flags(flags)
    inbox.add(stored)

with sqlite3.connect(f'{state}/roundcube.db') as db:
    db.executescript(open('/usr/share/roundcube/SQL/sqlite.initial.sql').read())
    db.execute("insert into users (user_id, username, mail_host) values (1, 'maya', '127.0.0.1')")
    db.execute("insert into identities (user_id, standard, name, email) values (1, 1, 'Maya Ortiz', 'maya@example.org')")
    for name in people:
        db.execute('insert into contacts (user_id, name, email, firstname, surname) values (1, ?, ?, ?, ?)', (name, address(name), *name.split()))
    for group in ['Family', 'Book club']:
        db.execute('insert into contactgroups (user_id, name) values (1, ?)', (group,))
PY
chown -R nobody:nogroup "$state/mail"

dovecot -F -c "$state/dovecot.conf" &
ROUNDCUBE_CONFIG_DIR=$state php -S 127.0.0.1:4200 -t /var/lib/roundcube/public_html &
wait
