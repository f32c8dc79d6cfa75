#!/usr/bin/env bash
# Serves Debian 12's DokuWiki 2022-07-31a on port 4210.
set -euo pipefail

if [ ! -d /usr/share/dokuwiki ]; then
  DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -y --no-install-recommends \
    php-cli php-cgi 'dokuwiki=0.0.20220731.a*'
fi

state=${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/dokuwiki
rm -rf "$state"
mkdir -p "$state"/conf "$state"/data/{attic,cache,index,locks,log,media/team,media_attic,media_meta,meta,pages,tmp}
cd "$state"

echo "<?php define('DOKU_CONF', '$state/conf/');" >prepend.php
cat >conf/local.php <<CONF
<?php
\$conf['title'] = 'Harbor Lab Wiki';
\$conf['savedir'] = '$state/data';
\$conf['useacl'] = 1;
\$conf['superuser'] = '@admin';
\$conf['subscribers'] = 1;
\$conf['useheading'] = 1;
\$conf['license'] = '';
\$conf['updatecheck'] = 0;
\$conf['dnslookups'] = 0;
CONF
printf '*\t@ALL\t1\n*\t@user\t8\nteam:*\t@interns\t1\n' >conf/acl.auth.php
hash=$(php -r 'echo password_hash("demo", PASSWORD_BCRYPT);')
for user in 'nora:Nora Quinn:admin,user' 'felix:Felix Braun:user' 'aiko:Aiko Tanaka:user' 'sam:Sam Okafor:user,interns' 'samir:Samir Aziz:user'; do
  IFS=: read -r login name groups <<<"$user"
  echo "$login:$hash:$name:$login@example.org:$groups"
done >conf/users.auth.php

save() {
  printf '%b' "$4" >page.txt
  php -d auto_prepend_file="$state/prepend.php" -d error_reporting=0 /usr/share/dokuwiki/bin/dwpage.php -u "$2" commit -m "$3" page.txt "$1"
  sleep 1
}
start='====== Welcome ======\n[[team:onboarding]], [[equipment]], [[safety]]\n===== Opening hours =====\nNine to five.\n===== Booking a bench =====\nAsk at the lab desk.\n'
save team:onboarding aiko 'first week checklist' '====== Onboarding ======\nCollect your lab badge.\n'
save equipment felix 'list the microscopes' '====== Equipment ======\nThe lab has two microscopes.\n'
save safety nora 'fire exits' '====== Safety rules ======\nWear goggles in the lab.\n'
save start nora 'created' "$start"
save start felix 'add parking' "$start===== Parking =====\nLot B.\n"
save start aiko 'fix the lot number' "$start===== Parking =====\nLot C.\n"
for file in floor-plan.pdf price-list.pdf team/rota.pdf; do echo demo >"data/media/$file"; done
php -d auto_prepend_file="$state/prepend.php" -d error_reporting=0 /usr/share/dokuwiki/bin/indexer.php -q

exec php -d auto_prepend_file="$state/prepend.php" -S 127.0.0.1:4210 -t /usr/share/dokuwiki
