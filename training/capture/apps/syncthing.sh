#!/usr/bin/env bash
# Serves Syncthing on 127.0.0.1:4120, with discovery, relays, NAT traversal, upgrades and reports turned off.
set -euo pipefail
home="${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/syncthing"
[ -x "$home/env/bin/syncthing" ] || micromamba create -q -y -p "$home/env" -c conda-forge syncthing=2.0.15
rm -rf "$home/run"
mkdir -p "$home/run"/{Documents,Photos,Music}
cd "$home/run"
export HOME="$PWD" STNOUPGRADE=1
echo 'Buy stamps' > Documents/notes.txt

identity() {
  ../env/bin/syncthing generate --home "$1" --no-port-probing > /dev/null
  ../env/bin/syncthing device-id --home "$1"
}
self=$(identity config) laptop=$(identity laptop) phone=$(identity phone) nas=$(identity nas)
cat > config/config.xml <<XML
<configuration version="51">
  <folder id="documents" label="Documents" path="~/Documents" type="sendreceive">
    <device id="$laptop"/><device id="$nas"/><versioning type="trashcan"/>
  </folder>
  <folder id="photos" label="Photos" path="~/Photos" type="sendonly"><device id="$phone"/></folder>
  <folder id="music" label="Music" path="~/Music" type="sendreceive"><paused>true</paused></folder>
  <device id="$self" name="Desktop"/>
  <device id="$laptop" name="Work laptop"/>
  <device id="$phone" name="Pixel phone"/>
  <device id="$nas" name="Basement NAS"><paused>true</paused></device>
  <gui enabled="true" tls="false"><address>127.0.0.1:4120</address><apikey>example</apikey></gui>
  <options>
    <listenAddress>tcp://127.0.0.1:4121</listenAddress>
    <globalAnnounceEnabled>false</globalAnnounceEnabled>
    <localAnnounceEnabled>false</localAnnounceEnabled>
    <relaysEnabled>false</relaysEnabled>
    <natEnabled>false</natEnabled>
    <stunKeepaliveStartS>0</stunKeepaliveStartS>
    <urAccepted>-1</urAccepted>
    <autoUpgradeIntervalH>0</autoUpgradeIntervalH>
    <crashReportingEnabled>false</crashReportingEnabled>
    <startBrowser>false</startBrowser>
  </options>
</configuration>
XML
exec ../env/bin/syncthing serve --home config --no-browser --no-restart --no-upgrade --no-port-probing
