#!/usr/bin/env bash
# Serves Kanboard on port 4510, as rosa with the password demo-demo. Needs root on Debian 12.
set -euo pipefail

if ! php -r 'exit(count(array_filter(["pdo_sqlite", "mbstring", "gd", "xml"], "extension_loaded")) < 4 ? 1 : 0);' 2>/dev/null; then
  DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -y --no-install-recommends \
    php-cli php-sqlite3 php-mbstring php-gd php-xml
fi

home=${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/kanboard
app=$home/root/usr/share/kanboard
if [ ! -f "$home/installed" ]; then
  # Only Debian unstable has Kanboard, so it is unpacked with its libraries, apart from the system's packages.
  rm -rf "$home"
  mkdir -p "$home/apt/lists/partial"
  cd "$home/apt"
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' | awk '$2 == "bookworm" && /debian\/ / { uri = $1 } END { print uri }')
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg target=Packages] $mirror sid main" >sources.list
  unstable=(-q -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o APT::Sandbox::User=root)
  apt-get "${unstable[@]}" update
  apt-get "${unstable[@]}" download 'kanboard=1.2.51+ds-*' libjs-jquery-ui \
    php-{christianriesen-{base32,otp},doctrine-lexer,eluceo-ical,email-validator,gregwar-captcha,parsedown,pimple,swiftmailer} \
    php-psr-{container,event-dispatcher,log} php-symfony-{console,event-dispatcher,finder,string,{deprecation,event-dispatcher,service}-contracts}
  # Kanboard's styles name the files of Font Awesome 4, which unstable no longer has.
  apt-get -q -o APT::Sandbox::User=root download fonts-font-awesome
  for package in *.deb; do dpkg -x "$package" "$home/root"; done
  cd "$home"
  rm -rf apt "$app/config.php"
  # Composer only loads plugins, and the minifier only builds assets, which come built.
  sed -i '\#/usr/share/php/\(Composer\|MatthiasMullie\)/#d' "$app/vendor/autoload.php"
  grep -rlZ --include='*.php' "'/usr/share/php/" root | xargs -0 sed -i "s#'/usr/share/php/#'#"
  touch installed
fi

rm -rf "$home/data"
mkdir -p "$home/data/"{files,cache}
cat >"$app/config.php" <<CONF
<?php
define('DATA_DIR', '$home/data');
define('DB_FILENAME', '$home/data/db.sqlite');
define('FILES_DIR', '$home/data/files');
define('CACHE_DIR', '$home/data/cache');
define('PLUGINS_DIR', '$home/data/plugins');
define('PLUGIN_API_URL', '');
CONF
# Without these functions, neither a webhook nor a mail can leave.
php=(php -d "include_path=$home/root/usr/share/php" -d opcache.enable_cli=1 -d allow_url_fopen=0
  -d disable_functions=curl_init,curl_exec,fsockopen,stream_socket_client,proc_open -d sendmail_path=/bin/true)

cd "$app"
"${php[@]}" <<'PHP'
<?php
require 'app/common.php';
$c = $container;
$c['userModel']->update(['id' => 1, 'username' => 'rosa', 'name' => 'Rosa Marin', 'email' => 'rosa@example.org', 'password' => 'demo-demo']);
$users = ['rosa' => 1, '' => 0];
foreach (['Ben Adler', 'Ben Kaplan', 'Chloe Dubois', 'Omar Haddad'] as $name) {
    $login = strtolower(explode(' ', $name)[1]);
    $users[$login] = $c['userModel']->create(['username' => $login, 'name' => $name, 'email' => "$login@example.org", 'password' => 'demo-demo']);
}
foreach (['Designers', 'Developers', 'Contractors'] as $name) $c['groupModel']->create($name);
foreach (['Travel', 'Urgent', 'Legal', 'Legacy'] as $name) $c['tagModel']->create(0, $name);

$rooms = ['kitchen', 'lobby', 'library', 'studio', 'workshop', 'archive', 'mail room', 'server room', 'print room', 'north office', 'south office', 'basement'];
$move = [['Book the movers', 'rosa', 1], ['Order new desks', 'rosa', 0], ['Order new chairs', 'kaplan', 0], ['Cancel the old lease', 'rosa', 2]];
foreach (['Measure', 'Pack', 'Clean', 'Label', 'Inspect'] as $verb) {
    foreach ($rooms as $room) $move[] = ["$verb the $room", '', 0];
}
$projects = [
    'Website' => [['Fix login', 'rosa', 2], ['Fix logout', 'rosa', 1], ['Write the pricing page', 'rosa', 0], ['Compress images', 'adler', 1], ['Renew the domain', 'dubois', 0]],
    'Website archive' => [['Export old posts', 'haddad', 0]],
    'Mobile app' => [['Add dark mode', 'rosa', 0], ['Update screenshots', 'rosa', 1], ['Test on tablets', 'kaplan', 2]],
    'Office move' => $move,
];
foreach ($projects as $name => $tasks) {
    $project = $c['projectModel']->create(['name' => $name], 1, true);
    foreach (['adler', 'kaplan', 'dubois', 'haddad'] as $login) $c['projectUserRoleModel']->addUser($project, $users[$login], 'project-member');
    foreach (['Bug', 'Idea'] as $category) $c['categoryModel']->create(['project_id' => $project, 'name' => $category]);
    $columns = array_keys($c['columnModel']->getList($project));
    foreach ($tasks as [$title, $owner, $column]) {
        $c['taskCreationModel']->create(['project_id' => $project, 'title' => $title, 'owner_id' => $users[$owner], 'creator_id' => 1, 'column_id' => $columns[$column]]);
    }
}
PHP
exec "${php[@]}" -S 127.0.0.1:4510
