#!/usr/bin/env bash
# Serves Debian 12's PostfixAdmin 3.3.13 on port 4450.
set -euo pipefail

if ! php -r 'exit(extension_loaded("pdo_sqlite") && extension_loaded("mbstring") ? 0 : 1);'; then
  DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -y --no-install-recommends php-cli php-sqlite3 php-mbstring
fi

home=${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/postfixadmin
mkdir -p "$home"
cd "$home"
if [ ! -d pkg ]; then
  apt-get download 'postfixadmin=3.3.13*'
  dpkg -x postfixadmin_*.deb pkg
fi
rm -rf app
cp -r pkg/usr/share/postfixadmin app
cd app
rm config.inc.php config.local.php templates_c
mkdir templates_c sessions
touch mail.db
cp ../pkg/etc/postfixadmin/config.inc.php .
echo "<?php \$dbtype = 'sqlite'; \$dbname = '$PWD/mail.db'; \$dbuser = \$dbpass = '';" >dbconfig.inc.php
cat >config.local.php <<'PHP'
<?php
$CONF['emailcheck_resolve_domain'] = $CONF['show_footer_text'] = $CONF['password_expiration'] = $CONF['show_undeliverable'] = 'NO';
$CONF['quota'] = $CONF['vacation'] = 'YES';
$CONF['vacation_domain'] = 'autoreply.example';
$CONF['admin_email'] = 'root@harbor.example';
$CONF['default_aliases'] = [];
$CONF['page_size'] = '30';
PHP
# No mail leaves, and the footer does not offer to look for updates.
sed -i '/^function smtp_mail(/a return true;' functions.inc.php
sed -i '/check_update/d' templates/footer.tpl

(cd public && php upgrade.php >/dev/null)
python3 - "$(openssl passwd -1 demo)" <<'PY'
import sqlite3, sys

with sqlite3.connect('mail.db') as db:
    def add(table, **row):
        row.update(created='2025-03-10 09:00:00')
        db.execute(f'insert into {table} ({",".join(row)}) values ({",".join("?" * len(row))})', list(row.values()))

    for name, about in [('harbor', 'Head office'), ('harbor-shop', 'Web shop'), ('lighthouse', 'Charity'), ('marina', 'Boat club'),
                        ('oldpier', 'Former brand'), ('regatta', 'Summer race'), ('sailschool', 'Courses'), ('tides', 'Newsletter')]:
        add('domain', domain=f'{name}.example', description=about, aliases=30, mailboxes=20, maxquota=2000, quota=20000, transport='virtual', active=name != 'oldpier')
    for name, domain in [('root', 'ALL'), ('greta', 'marina.example'), ('hugo', 'tides.example'), ('intern', 'regatta.example')]:
        add('admin', username=f'{name}@harbor.example', password=sys.argv[1], superadmin=domain == 'ALL', active=name != 'intern')
        add('domain_admins', username=f'{name}@harbor.example', domain=domain)
    for name in ['Anna Berg', 'Annika Roth', 'Carlos Vega', 'Dmitri Orlov', 'Fatima Noor']:
        user = name.split()[0].lower()
        address = f'{user}@harbor.example'
        add('mailbox', username=address, password=sys.argv[1], name=name, maildir=f'{user}/', quota=512000000, local_part=user, domain='harbor.example', active=user != 'dmitri')
        add('alias', address=address, goto=address, domain='harbor.example')
    for name, user in [('billing', 'fatima'), ('jobs', 'annika'), ('sales', 'carlos'), ('support', 'anna')]:
        add('alias', address=f'{name}@harbor.example', goto=f'{user}@harbor.example', domain='harbor.example', active=name != 'jobs')
PY

exec php -d allow_url_fopen=0 -d session.save_path="$PWD/sessions" -S 127.0.0.1:4450 -t public
