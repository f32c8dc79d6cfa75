#!/usr/bin/env bash
# Serves Gitea on port 4320 with a few users, repositories and issues.
set -euo pipefail

home="${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/gitea"
[ -x "$home/env/bin/gitea" ] || micromamba create -y -q -p "$home/env" -c conda-forge gitea=1.25.5

data="$(mktemp -d)"
trap 'kill "${server:-}" 2>/dev/null && wait; rm -rf "$data"' EXIT
cat > "$data/app.ini" <<EOF
RUN_MODE = prod
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = 4320
ROOT_URL = http://127.0.0.1:4320/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
EOF

gitea=("$home/env/bin/gitea" --work-path "$data" --config "$data/app.ini")
password=demo-password
"${gitea[@]}" migrate
"${gitea[@]}" admin user create --admin --username maya --password "$password" --email maya@example.com
for user in tomas priya oskar; do
  "${gitea[@]}" admin user create --username "$user" --password "$password" --email "$user@example.com" --must-change-password=false
done
"${gitea[@]}" web &
server=$!
until curl -fso /dev/null http://127.0.0.1:4320/api/healthz; do kill -0 "$server"; sleep 1; done

api() { curl -fsSo /dev/null -u "$1:$password" -X "$2" -H 'Content-Type: application/json' -d "$4" "http://127.0.0.1:4320/api/v1/$3"; }
for name in storefront dotfiles recipe-bot; do
  api maya POST user/repos '{"name":"'$name'","auto_init":true,"readme":"Default","license":"MIT","issue_labels":"Default"}'
done
repo=repos/maya/storefront
for user in tomas priya oskar; do api maya PUT "$repo/collaborators/$user" '{"permission":"write"}'; done
for title in 'Spring launch' 'Payments rewrite' 'Accessibility audit'; do api maya POST "$repo/milestones" '{"title":"'"$title"'"}'; done
api tomas POST "$repo/issues" '{"title":"Checkout fails with an expired coupon","body":"The page goes blank after Pay."}'
api priya POST "$repo/issues" '{"title":"Add a dark theme","body":"Several customers asked."}'
api oskar POST "$repo/issues" '{"title":"Product images load slowly","body":"Four seconds on mobile."}'
api maya POST "$repo/issues" '{"title":"Translate receipts into German"}'
api priya POST "$repo/issues/1/comments" '{"body":"I can reproduce this in Firefox."}'
for branch in fix-coupon dark-theme old-checkout; do
  api tomas POST "$repo/contents/$branch.md" '{"content":"Tm90ZXMK","new_branch":"'$branch'","message":"Add notes"}'
done
api tomas POST "$repo/pulls" '{"title":"Reject expired coupons early","head":"fix-coupon","base":"main"}'
api maya PUT user/starred/maya/storefront '{}'
echo 'Gitea is ready'
wait "$server"
